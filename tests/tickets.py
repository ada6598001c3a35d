"""Model-written tickets in Zendesk's shape."""

import io
import zipfile

CUSTOMER, AGENT, OTHER_AGENT = 1, 2, 3
FIX = "Open Settings and clear the print queue."


def comment(author, body, **more):
    return {"author_id": author, "body": body, "public": True, **more}


def zendesk(*comments, **more):
    opening = comment(CUSTOMER, "Hello,\nNothing prints.\n\nThanks,\nPriya")
    ticket = {
        "id": 4507,
        "subject": "Printer stuck",
        "description": "quokka",
        "status": "solved",
        "requester_id": CUSTOMER,
    }
    return ticket | {"created_at": "2019-05-06T07:08:09Z", "comments": [opening, *comments], **more}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return archive.getvalue()
