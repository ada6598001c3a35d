import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpdesk.errors import ModelMissing
from helpdesk.settings import Settings
from helpdesk.text.messages import problem_text
from helpdesk.text.models import Models
from helpdesk.text.passages import passage_spans
from helpdesk.text.sentences import sentences


def test_the_papers_table_one(models):
    assert models.parser.question(
        ["Can I update my iPod music collection from more than one computer"]
    ).labelled == [
        [
            ("AM-MOD", "Can"),
            ("A0", "I"),
            ("V", "update"),
            ("A1", "my iPod music collection"),
            ("AM-MNR", "from more than one computer"),
        ]
    ]


def test_a_passive_has_the_roles_of_its_active(models):
    active, passive = models.parser.parse(
        ["The filter deleted my mail.", "My mail was deleted by the filter."]
    )
    assert active.frames == passive.frames == [{"V": ["delete"], "A0": ["filter"], "A1": ["mail"]}]


def test_a_title_without_a_verb_has_a_frame(models):
    assert models.parser.parse(["Black screen after the upgrade"])[0].frames == [
        {"A1": ["black", "screen"], "AM-TMP": ["upgrade"]}
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It works. Try 3.1.2, e.g. on Linux! ok", ["It works.", "Try 3.1.2, e.g. on Linux!", "ok"]),
        ("no full stop\n\nand a blank line", ["no full stop", "and a blank line"]),
        ("Run `a. b` now.", ["Run `a. b` now."]),
        ("Do so:\n```\none. two\n\nthree\n```", ["Do so:", "```\none. two\n\nthree\n```"]),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


@given(st.text(st.sampled_from([*"ab1.-:?`#) \n\t", "é", "。"]), max_size=80))
def test_passages_are_ordered_stretches_of_the_text(text):
    edges = [edge for piece in passage_spans(text) for edge in (piece.start, piece.end)]
    assert edges == sorted(edges)
    assert all(text[piece.start : piece.end].strip() for piece in passage_spans(text))


def test_the_gist_of_an_email():
    mail = (
        "From: a@example.com\nSubject: Re: No sound\n\nHello team,\n\n"
        "The TV is silent on every channel since the storm. Please help!\n\n"
        "Kind regards,\nA. Customer\n\nOn Monday, support wrote:\n> Anything else?"
    )
    assert problem_text(mail) == "No sound\nThe TV is silent on every channel since the storm."


@pytest.mark.parametrize(
    ("question", "problem"),
    [
        ("Hi Dishwasher keeps beeping! It started today", "Hi Dishwasher keeps beeping! It started today"),
        ("hey oven broken", "hey oven broken"),
        ("Good morning alarm does not ring.", "Good morning alarm does not ring."),
        ("Hi-Fi hums", "Hi-Fi hums"),
        ("Dear Acme Support Team,\nthe oven is cold.", "the oven is cold."),
        ("hi sam, the oven is cold", "the oven is cold"),
        ("Mail bounces\nTo: field stays empty", "Mail bounces\nTo: field stays empty"),
        ("Copy fails\nFrom: the laptop\nTo: the NAS", "Copy fails\nFrom: the laptop\nTo: the NAS"),
        (
            "Can you look?\nThanks,\nJo\n\n---- Forwarded message ----\nFrom: Al\nDate: Monday\nSubject: Fwd: Oven\n\n"
            "Hi Jo,\nIt stays cold.\nCheers,\nAl",
            "Can you look?\nOven\nIt stays cold.",
        ),
        ("Any news?\n\nOn Monday, Jo wrote:\n> The oven is cold.", "Any news?\nThe oven is cold."),
    ],
)
def test_a_question_loses_nothing_of_its_problem(question, problem):
    assert problem_text(question) == problem


@pytest.mark.parametrize("model", ["parser", "encoder"])
def test_a_missing_model_says_how_to_get_it(tmp_path, model):
    with pytest.raises(ModelMissing, match="helpdesk models"):
        getattr(Models(Settings(models=tmp_path, offline=True)), model)


def test_a_damaged_model_says_how_to_replace_it(tmp_path):
    (tmp_path / "some--model").mkdir()
    with pytest.raises(ModelMissing, match="Delete that folder"):
        Models(Settings(models=tmp_path, encoder="some/model")).encoder  # noqa: B018
