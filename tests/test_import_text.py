"""What an agent wrote arrives, and shows, as it was written."""

from email.message import EmailMessage

import pytest

from helpdesk.text.messages import own_words
from helpdesk.transfer.readers.markup import from_html
from helpdesk.web.markup import render

CUSTOMER, AGENT, TEAM = "ilse@home.example", "tom@acme.example", "help@acme.example"
FIX = "Open Settings and set the paper type to Thermal."


def mail(number, sender, to, body, *headers):
    reply = "In-Reply-To: <1@m.example>\n" if number > 1 else ""
    head = f"From x Mon Mar  4 09:00:00 2024\nMessage-ID: <{number}@m.example>\n{reply}From: {sender}\nTo: {to}\n"
    head += "".join(f"{line}\n" for line in ("Subject: Blank labels", *headers))
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode()) + b"\n\n"


QUESTION = mail(1, CUSTOMER, TEAM, "The labels come out blank.")


@pytest.mark.parametrize(
    ("answer", "encoding"),
    [
        ("Перезагрузите принтер и повторите печать.", "cp1251"),
        ("Restartujte počítač a zkuste to znovu.", "cp1250"),
        ("プリンターを再起動してください。", "cp932"),
        ("It’s fine to see â€™ in old mail; reopen it.", "utf-8"),
    ],
)
def test_code_pages(desk, write, answer, encoding):
    desk.import_file(write(f'title,answer\nPrinter,"{answer}"\n'.encode(encoding)))
    assert [case.answer for case in desk.cases()] == [answer]


@pytest.mark.parametrize(
    ("body", "content_type", "answer"),
    [
        ("Choose “Réinitialiser” → Zürich.".encode(), "text/plain", "Choose “Réinitialiser” → Zürich."),
        (
            "Choose “Thermal” there.".encode("cp1252"),
            "text/plain; charset=iso-8859-1",
            "Choose “Thermal” there.",
        ),
        (
            "Run it as an admin \nistrator.",
            "text/plain; format=flowed; delsp=yes",
            "Run it as an administrator.",
        ),
        ("Run it as an \nadministrator.", "text/plain; format=flowed", "Run it as an administrator."),
        (">From the Tools menu, choose Reset.", "text/plain", "From the Tools menu, choose Reset."),
    ],
)
def test_mail_is_read_by_its_standards(desk, write, body, content_type, answer):
    desk.import_file(write(QUESTION + mail(2, AGENT, CUSTOMER, body, f"Content-Type: {content_type}")))
    assert [case.answer for case in desk.cases()] == [answer]


def test_text_after_an_inline_picture_stays_and_attachments_do_not(desk, write):
    reply = EmailMessage()
    reply.set_content("Open the rear cover.")
    reply.add_attachment(b"GIF89a", maintype="image", subtype="gif", disposition="inline")
    reply.add_attachment("Then slide the lock.", disposition="inline")
    reply.add_attachment("A log of the account.", filename="log.txt")
    head, _, body = reply.as_string(maxheaderlen=0).partition("\n\n")
    desk.import_file(write(QUESTION + mail(2, AGENT, CUSTOMER, body, head)))
    assert [case.answer for case in desk.cases()] == ["Open the rear cover.\n\nThen slide the lock."]


def test_a_thread_is_joined_across_mailboxes(desk, write):
    write(QUESTION, "mail/Inbox.mbox")
    sent = write(mail(2, AGENT, CUSTOMER, FIX), "mail/Sent.mbox")
    desk.import_file(sent.parent)
    assert [(case.question, case.answer) for case in desk.cases()] == [("The labels come out blank.", FIX)]


@pytest.mark.parametrize(
    ("header", "answers"), [(f"List-Post: <mailto:{TEAM}>", [FIX]), ("X-Note: none", [])]
)
def test_a_reply_to_the_teams_address_is_public_only_on_a_list(desk, write, header, answers):
    desk.import_file(
        write(mail(1, CUSTOMER, TEAM, "The labels are blank.", header) + mail(2, AGENT, TEAM, FIX))
    )
    assert [case.answer for case in desk.cases()] == answers


def test_an_old_thread_that_is_reused_for_a_new_problem_makes_two_cases(desk, write):
    later = mail(3, CUSTOMER, TEAM, "The VPN drops.") + mail(4, TEAM, CUSTOMER, "Switch the VPN to TCP.")
    later = later.replace(b"Blank labels", b"VPN drops", 1).replace(b"Blank labels", b"Re: VPN drops")
    desk.import_file(write(QUESTION + mail(2, TEAM, CUSTOMER, "Load thermal paper.") + later))
    assert [(case.title, case.answer) for case in desk.cases()] == [
        ("Blank labels", "Load thermal paper."),
        ("VPN drops", "Switch the VPN to TCP."),
    ]


def test_a_takeouts_unsent_drafts_and_its_index_page_make_no_case(desk, write, tmp_path):
    draft = mail(3, TEAM, CUSTOMER, "Buy a new printer.", "X-Gmail-Labels: Drafts")
    write(QUESTION + mail(2, TEAM, CUSTOMER, "Load thermal paper.") + draft, "takeout/All.mbox")
    write("<h1>Archive</h1><p>Open the folders.</p>", "takeout/archive_browser.html")
    desk.import_file(tmp_path / "takeout")
    assert [case.answer for case in desk.cases()] == ["Load thermal paper."]


def test_a_link_to_another_article_shows_as_its_words():
    assert render("First [cancel](./cancel.md), see a[i](x).") == "<p>First cancel, see a[i](x).</p>\n"


def test_tables_that_would_take_a_million_cells_stay_text():
    table = "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "a\n" * 200 + "\n"
    assert "<td>" not in render(table * 3)
    assert "<td>2</td>" in render("Sizes:\n|a|b|\n|-|-|\n|1|2|")


def test_markup_is_removed_only_outside_code(desk, write):
    code = 'Paste `<img src="a.png">` or:\n\n```html\n<!-- keep -->\n<img src="logo.png">\n```'
    desk.import_file(write(f"# Logo\n\n<!-- ask `legal` first -->\n![logo](logo.png)\n\n{code}", "logo.md"))
    assert [case.answer for case in desk.cases()] == [code]


def test_struck_text_is_left_out(desk, write):
    desk.import_file(write("<h1>Fuse</h1><p>Fit a <del>13 A</del> 3 A fuse.</p>", "fuse.html"))
    assert [case.answer.split() for case in desk.cases()] == [["Fit", "a", "3", "A", "fuse."]]


@pytest.mark.parametrize(
    "text",
    [
        "* * * * * run",
        "rm -r /srv/spool/*/*",
        "Delete *.tmp and *.log",
        "Dial *#06# or *21*5#",
        "Allow *@a.example, *.*",
    ],
)
def test_asterisks_show_as_written(text):
    assert render(text).striptags() == text


def test_emphasis_still_works():
    assert render("Press **Save**, *not* **Close**.").count("</") == 4


@pytest.mark.parametrize(
    "text",
    [
        "Hold Reset.\n\n> Warning: this erases all recordings.\n>\n> Copy them first.",
        "Open it.\n\nOn the second line you wrote:\n\nproxy=htp\n\nChange htp to http.",
        "The header should read:\n\nFrom: you@yourdomain\nDate: today\nSPF: pass\n\nThen press Verify.",
        "I have your log.\n\nThanks!\n\nFix:\nDelete sync.lock and start again.",
        "Reissue it.\n\nThanks!\n\nOne more thing\nVoid the old invoice first.",
    ],
)
def test_a_writers_own_text_is_not_cut(text):
    assert own_words(text, ["How do I reset the recorder?"]) == text


@pytest.mark.parametrize(
    "history",
    [
        "> How do I reset\n> the recorder?",
        "Od: Jan Novak <jan@acme.example>\nOdesláno: 4. března 2024 9:12\nKomu: Podpora\n\nBehind on payment.",
        "On Mon, Mar 4, 2024 at 9:12 AM Ilse <\nilse@home.example> wrote:\n\n> Behind on payment.",
        "2024年1月1日(月) 11:00 Bob <bob@acme.example>:\nBehind on payment.",
        "Kimden: Bob\nGönderildi: 1 Ocak 2024 11:00\nKime: Sam\nKonu: x\n\nBehind on payment.",
    ],
)
def test_history_is_cut_in_any_language(history):
    assert own_words(f"{FIX}\n\n{history}", ["How do I reset the recorder?"]) == FIX


def test_a_layout_table_is_no_table():
    html = "<table><tr><td><p>Raise the volume.</p><p>Then ring.</p></td></tr></table>"
    assert from_html(html) == "Raise the volume.\n\nThen ring."
    assert "| Fuse | 3 A |" in from_html("<table><tr><td>Fuse</td><td>3 A</td></tr></table>")


def test_an_opening_imperative_is_no_name(fill):
    assert (
        fill(("Hub offline", "Restart, then open Settings."))["c0"].answer == "Restart, then open Settings."
    )
