"""A card is one fix: who speaks for it, what it is called, what it counts, and what must not lead."""

import pytest

from helpdesk.text.instructions import instructions, repeats, tried
from helpdesk.text.opposition import are_opposed
from helpdesk.web import create_app

TITLES = ["Can't send mail", "Cannot send emails", "Unable to send any email", "Sending mail fails"]
SCANNING = "Turn off mail scanning in your antivirus, then send the message again."


def quotes(answer):
    return [" ".join(passage.text for passage in group.summary) for group in answer.groups]


def with_replies(*replies):
    return zip(TITLES, replies, strict=False)


@pytest.mark.parametrize("question", ["printer won't print", "my laptop is slow", "no sound from the tv"])
def test_one_case_speaks_for_a_card_and_labels_differ(sample, question):
    groups = sample.ask(question).groups
    assert len({group.label.lower() for group in groups}) == len(groups) > 1
    for group in groups:
        assert {passage.case_id for passage in group.summary} == {group.cases[0].id}


def test_the_label_names_the_fix(desk, fill):
    fill(*with_replies(f"Hi Sam,\n\n{SCANNING}", "Repair the Outbox folder from its properties."))
    assert {group.label for group in desk.ask("I can't send emails anymore").groups} == {
        "Turn off mail scanning in your antivirus",
        "Repair the Outbox folder from its properties",
    }


def test_opposite_advice_is_never_counted_together(desk, fill):
    off, on = (f"Turn {way} secure password authentication in the account settings." for way in ("off", "on"))
    fill(*with_replies(off, on, f"Hello! {off}"))
    counts = {(on in group.speaker.answer, len(group.cases)) for group in desk.ask("can't send mail").groups}
    assert counts == {(False, 2), (True, 1)}


@pytest.mark.parametrize(
    ("one", "other", "opposed"),
    [
        ("Enable hardware acceleration.", "Disable hardware acceleration.", True),
        ("Reset the router.", "Do not reset the router.", True),
        ("Set the port to 465.", "Set the port to 587.", True),
        ("Use IMAP instead of POP.", "Use POP instead of IMAP.", True),
        ("Clear the browser cache.", "Delete the browser cache.", False),
        ("Turn the router off and on again.", "Turn the router off, then turn the router on.", False),
    ],
)
def test_opposition(one, other, opposed):
    assert are_opposed(one, other) is are_opposed(other, one) is opposed


def test_another_customers_server_leads_only_when_asked_for(desk, fill):
    own = "Set the outgoing server to smtp.northmail.example and enter your password."
    fill(("I can't send emails anymore", own), ("Unable to send emails", SCANNING))
    assert quotes(desk.ask("I can't send emails anymore"))[0] == SCANNING
    assert quotes(desk.ask("I can't send emails through smtp.northmail.example"))[0] == own


def test_what_the_customer_tried_is_passed_over(desk, fill):
    restart, driver = "Restart the router.", "Update the wireless driver."
    fill(("Wi-Fi keeps dropping", restart), ("Wi-Fi drops all the time", driver))
    assert quotes(desk.ask("Wi-Fi keeps dropping. I already restarted the router."))[0] == driver
    assert quotes(desk.ask("Wi-Fi keeps dropping. I tried updating the wireless driver."))[0] == restart


@pytest.mark.parametrize(
    ("question", "doubtful"),
    [
        ("printer won't print", False),
        ("How do I delete my Amazon account?", True),
        ("printer shows error code QX-7741", True),
        ("best recipe for pancakes", True),
    ],
)
def test_doubt(sample, question, doubtful):
    assert sample.ask(question).doubtful is doubtful


def test_choices_narrow_the_answer(desk, fill):
    fill(
        ("Can't sign in to Gmail", "Choose OAuth2 as the authentication method for Gmail."),
        ("Gmail sign in fails", "Allow cookies, so that the Gmail window can open."),
        ("Can't sign in to Yahoo", "Generate an app password on the Yahoo security page."),
        ("Yahoo sign in fails", "Remove the saved Yahoo password, and enter it again."),
    )
    choices = {choice.label: choice for choice in desk.ask("I can't sign in").choices}
    assert set(choices) == {"Gmail", "Yahoo"}
    narrowed = desk.ask(choices["Yahoo"].question)
    assert "Yahoo" in quotes(narrowed)[0]
    assert narrowed.choices == []


def test_the_page_shows_three_cards_and_puts_the_team_first_when_in_doubt(sample):
    client = create_app(sample).test_client()
    first, _, more = client.get("/", query_string={"q": "printer won't print"}).text.partition(" more")
    assert first.count("<blockquote") == 3
    assert "<blockquote" in more
    doubted = client.get("/", query_string={"q": "printer shows error code QX-7741"}).text
    assert doubted.index('name="contact"') < doubted.index("<blockquote")


def test_a_shared_menu_path_is_no_shared_fix(desk, fill):
    steps = ("set the mode to Fast", "set the mode to Precise", "press Clear cache")
    fill(*with_replies(*(f"Go to Settings > Outgoing mail and {step}." for step in steps)))
    assert [len(group.cases) for group in desk.ask("can't send mail").groups] == [1, 1, 1]


def test_a_fact_after_thanks_in_one_sentence_is_shown(desk, fill):
    fill(("When are wages paid?", "Thanks for asking, wages arrive every Friday."))
    assert quotes(desk.ask("When are wages paid?")) == ["wages arrive every Friday."]


def test_advice_for_an_older_version_does_not_lead(desk, fill):
    old, general = (
        "This is a bug in version 4.2. Update to 4.2.1.",
        "Delete the local database, and sign in again.",
    )
    fill(("App crashes on start in version 4.2", old), ("App crashes on start", general))
    assert quotes(desk.ask("app crashes on start, version 5.0"))[0] == general
    assert quotes(desk.ask("app crashes on start, version 4.2"))[0] == old


def test_a_code_that_shares_only_its_letter_is_doubtful(desk, fill):
    fill(("Error E-204 when closing the day", "Close all open tabs first."))
    assert [desk.ask(f"error E-{code} when closing the day").doubtful for code in (204, 205)] == [False, True]


@pytest.mark.parametrize(
    ("said", "step", "is_repeated"),
    [
        ("I already turned off offline mode", "Disable Offline mode.", True),
        ("I already turned off offline mode", "Turn on Offline mode.", False),
        ("I flipped the roll already", "Flip the roll.", True),
        ("I held the power button but it didn't help", "Hold the power button.", True),
        ("I already restarted it twice", "Restart the reader.", True),
        ("I already restarted the reader", "Update the reader.", False),
    ],
)
def test_what_counts_as_tried(said, step, is_repeated):
    assert any(repeats(instructions(step)[0], attempt) for attempt in tried(said)) is is_repeated
