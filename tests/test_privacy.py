import pytest

from helpdesk import Content
from helpdesk.privacy.masking import mask_case, unmask

MASKED = [
    ("Write to jo.bloggs+x@mail.example.org.", "Write to [email]."),
    ("call +44 20 7946 0958 or (415) 555-0132", "call [phone] or [phone]"),
    ("Ring 020 7946 0958, tel: 5550132.", "Ring [phone], tel: [phone]."),
    ("mobile 06 12 34 56 78 or 415.555.0132", "mobile [phone] or [phone]"),
    ("it is 012 34 56 78 or 0590 27 12 34", "it is [phone] or [phone]"),
    ("card 4111 1111 1111 1111 and 378282246310005", "card [card] and [card]"),
    ("to DE89 3704 0044 0532 0130 00 from GB82WEST12345698765432", "to [IBAN] from [IBAN]"),
    ("my password is hunter2! and the PIN: 4821.", "my password is [password] and the PIN: [password]."),
    ("password: swordfish", "password: [password]"),
    ('the password is "open" here', 'the password is "[password]" here'),
    ("I reset the password to Temp-4471x.", "I reset the password to [password]."),
    ("API_KEY=a1b2c3d4e5f6a7b8 Bearer 0123456789abcdef", "API_KEY=[token] Bearer [token]"),
    ("use " + "ghp" + "_" + "x1" * 18, "use [token]"),
    (
        "https://bob:s3cret@example.com/a?token=abcdef123456&x=1",
        "https://[user name]:[token]@example.com/a?token=[token]&x=1",
    ),
    (r"in C:\Users\jbloggs\AppData", r"in C:\Users\[name]\AppData"),
    ("It fails.\nThanks,\nPriya Raman\n12 High Street", "It fails.\nThanks,\n[name]\n[signature]"),
    (
        "**Password:** Hunter24x, pass: Otter-9, Password:\nHunter24x",
        "**Password:** [password], pass: [password], Password:\n[password]",
    ),
    (
        "The password I use is $unshine99, login jo / Hunter24!",
        "The password I use is [password], login jo / [password]",
    ),
    ("password is 'correct horse battery'", "password is '[password]'"),
    ("My app password is abcd efgh ijkl mnop", "My app password is [password]"),
    ("SECRET_ACCESS_KEY=abcdeFGHIJ/K7klmno", "SECRET_ACCESS_KEY=[token]"),
    ("Card no.4111.1111.1111.1111, DE89-3704-0044-0532-0130-00", "Card no.[card], [IBAN]"),
    ("415–555–0132x204, Tel.030 12345678, phone=4155550132", "[phone]x204, Tel.[phone], phone=[phone]"),
    ("415-555-0132/415-555-0199", "[phone]/[phone]"),
    (
        "yourfriend@a.example, jo @ a.example, my address is support@a.example",
        "[email], [email], my address is [email]",
    ),
    ("It fails.\n\nPriya Raman\nAccounts\n12 Elm Street", "It fails.\n\n[name]\n[signature]"),
    (
        "Thanks,\nPriya Raman\n\nThis is confidential" + ", truly" * 20,
        "Thanks,\n[name]\n\nThis is confidential" + ", truly" * 20,
    ),
    ("Send it to 27 Elm Grove, Bristol BS6 5QT please.", "Send it to [address] please."),
    ("ich wohne in der Gartenstraße 12, 50667 Köln.", "ich wohne in der [address]."),
    ("I was born on 3 May 1980, SSN 078-05-1120.", "I was born on [birth date], SSN [ID number]."),
    (
        "Account no. 88204417, order #A-100482, username jbloggs85",
        "Account no. [account], order #[reference], username [user name]",
    ),
    ("My husband Robert Whitaker spoke to Dr Okonjo.", "My husband [name] spoke to Dr [name]."),
    (
        "I am on 020 7946 0958 / 07700 900123 or 020 7946 0111 07700 900456",
        "I am on [phone] / [phone] or [phone] [phone]",
    ),
    ("[Ring me](tel:+14155550134), or jo dot bloggs at mail dot com", "[Ring me](tel:[phone]), or [email]"),
    ("Write to 5 The Paddocks, Thame OX9 3LW or sk4 3ht.", "Write to [address] or [address]."),
    ("The password she was given, Autumn!Leaf42, works.", "The password she was given, [password], works."),
    ("Ask Dr\u00a0Okonjo at 4\u00a0Oak\u00a0Road.", "Ask Dr\u00a0[name] at [address]."),
    ("Her login was spetrova.", "Her login was [user name]."),
    ("Hi, Priya Raman here.", "Hi, [name] here."),
    ("My name is Ola Nordmann and it fails.", "My name is [name] and it fails."),
]
KEPT = [
    "Update to 10.4.2.118 and open 192.168.1.1:8080, or 192.168.100.200.",
    "Error 0x80070005, code 0800704005, build 20240115093012, KB5034441, bug 1875054.",
    "The dump 070224-10625-01 has 4155550132 bytes, and the label says 012345678905 and 05.2024.12345.",
    "On 2024-03-25 10:15:00 and 01/02/2024 it used 1 048 576 bytes.",
    "The password is incorrect. Reset your password to continue. Authentication: Normal password, OAuth2.",
    "See https://example.com/questions/4111111111111111 and git@example.com:a/b.git",
    r"Copy C:\Users\<you>\AppData and C:\Users\username\Desktop.",
    "Hi Thunderbird team, it fails.\nThanks in advance",
    "Run ssh admin@nas.example with a timeout 3600000 ms on port numbers 465 587 2525. The default PIN is 0000.",
    "Edit pg_hba.conf on 172.18.0.3, send Bearer YOUR_TOKEN to /v2/invoices, and book card_declined to account 2202.",
    "Reinstall the Epson WorkForce driver.\nEpson WorkForce",
    "Mail support@example.com or call 1-800-555-0199. The model is KX2200-BLK.",
]


@pytest.mark.parametrize(("text", "expected"), MASKED)
def test_personal_data_is_masked_and_can_be_restored(text, expected):
    content, masks, _ = mask_case(Content(title="T", question=text, answer="A"))
    assert content.question == expected
    restored = content.question
    for mask in reversed(masks):
        restored = unmask(restored, mask)
    assert restored == text


@pytest.mark.parametrize("text", KEPT)
def test_what_a_fix_needs_survives(text):
    assert mask_case(Content(title="T", question=text, answer=text)).masks == ()


def test_a_name_is_masked_wherever_it_stands_but_not_the_word():
    answer = "Hi Mark, thanks. Mark the mail as read, then mark it again. We told Mr Okafor."
    content, *_ = mask_case(Content(title="For OKAFOR", answer=answer), ["Mark Okafor"])
    assert content.title == "For [name]"
    assert (
        content.answer == "Hi [name], thanks. Mark the mail as read, then mark it again. We told Mr [name]."
    )


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Briony, there are two.", "[name], there are two."),
        ("@bob25 Try it.", "@[name] Try it."),
        ("First, exit.", "First, exit."),
    ],
)
def test_a_name_that_opens_the_answer(answer, expected):
    assert mask_case(Content(answer=answer))[0].answer == expected


def test_a_product_with_a_persons_name_and_the_teams_address_stay_beside_personal_data():
    answer = (
        "Ask Alexa to forget the network, or bring it to our shop at 12 Station Road. Open the Sign in Page."
    )
    content = Content(title="Alexa is offline", question="Account 88204417, at 4 Oak Road.", answer=answer)
    masked = mask_case(content, ["Will Page"]).content
    assert masked == content.with_changes(question="Account [account], at [address].")


def test_what_may_be_personal_holds_its_case_and_is_marked_in_the_queue(desk, write, visit):
    rows = [
        {"title": "Fan is loud", "answer": "Clean it.", "status": "In review"},
        {
            "title": "Sync stops",
            "question": "It has all my files from 12 June 1979.",
            "answer": "Restart it.",
        },
        {"title": "Kettle leaks", "answer": "Replace the seal."},
    ]
    assert "may be personal" in str(desk.import_file(write(rows), publish=True))
    assert desk.review.queue() == [2, 1]
    ada = visit("ada")
    assert "from <mark>12 June 1979</mark>" in ada.get("/desk/drafts").text
    ada.submit("/desk/cases/2/mask", doubt=0, version=1)
    assert desk.cases()[1].question == "It has all my files from [birth date]."


def test_reviewed_text_is_masked_and_held_only_where_its_source_says_so(desk, write):
    row = {
        "title": "Sync stops",
        "question": "Files from 12 June 1979, says jo@b.example.",
        "answer": "Restart it.",
    }
    desk.import_file(write([row, row | {"title": "Other", "internal": True}]), publish=True, reviewed=True)
    assert [case.status for case in desk.cases()] == ["published", "draft"]
    assert desk.cases()[0].question == "Files from 12 June 1979, says [email]."


def test_a_link_or_tag_with_personal_data_is_left_out():
    content = Content(
        answer="Ask Jose.", url="https://a.example/?to=jo@b.example", tags=("printer", "josé garcía")
    )
    assert mask_case(content, ["José García"])[0] == Content(answer="Ask [name].", tags=("printer",))


def test_the_teams_details_stay_and_the_customers_do_not():
    content = Content(
        question="I am info@shop.example, on 020 7946 0111.",
        answer="Call us on 020 7946 0958, or mail billing@acme.example or ann@acme.example. We rang 020 7946 0111 and "
        "wrote to info@shop.example.",
    )
    assert [
        mask.text for mask in mask_case(content, team={"@acme.example"})[1] if mask.field == "answer"
    ] == [
        "020 7946 0111",
        "info@shop.example",
    ]


def test_masked_text_is_in_no_page_and_no_search_until_an_agent_restores_it(desk, fill, visit):
    fill(
        {
            "title": "Kettle leaks",
            "requester": "Zebulon Quill",
            "answer": "Zebulon, mail parts@quokka.example for a seal.",
        }
    )
    assert all(
        desk.ask(word, method).groups == []
        for word in ("zebulon", "quokka")
        for method in ("paper", "keyword")
    )
    assert "quokka" not in visit().read("/cases/1").text
    ada = visit("ada")
    assert "parts@quokka.example" in ada.get("/desk/cases/1").text
    ada.submit("/desk/cases/1/unmask", mask=1, version=1)
    assert desk.cases()[0].answer == "[name], mail parts@quokka.example for a seal."


def test_logged_questions_are_masked(desk, visit):
    visit().get("/?q=refund to 4111 1111 1111 1111 please")
    assert desk.insights.gaps()[0].wordings == ["refund to [card] please"]


def test_masking_in_the_queue_keeps_the_cases_place_and_works_on_waiting_text(desk, write, visit):
    row = {"id": 1, "title": "Sync stops", "answer": "Restart it."}
    desk.import_file(write([row]), publish=True)
    later = [
        row | {"question": "Files from 12 June 1979 are gone."},
        {"id": 2, "title": "Fan", "answer": "Oil it."},
    ]
    desk.import_file(write(later))
    ada = visit("ada")
    ada.submit("/desk/cases/1/mask", doubt=0, version=2, proposed=1)
    assert (desk.review.queue(), desk.cases()[0].question) == ([1, 2], "")
    desk.review.publish(1, 3)
    assert desk.cases()[0].question == "Files from [birth date] are gone."


def test_masking_twice_changes_nothing():
    once = mask_case(
        Content(question="I am Jo Berg, IBAN DE89 3704 0044 0532 0130 00.", answer="A"), ["Jo Berg"]
    ).content
    assert mask_case(once).content == once
