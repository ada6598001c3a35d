import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpdesk import Helpdesk
from helpdesk.errors import InvalidInput

BOTH_DATABASES = True
IPOD = "Can I update my iPod music collection from more than one computer"
METHODS = ["semantic", "paper", "keyword"]


def test_the_papers_question_finds_its_answer_where_keywords_find_the_decoy(sample):
    assert "anually manage" in " ".join(passage.text for passage in sample.ask(IPOD).groups[0].summary)
    assert sample.rank(IPOD, "keyword")[0].case.source_id == "1161"


def test_a_vague_symptom_is_split_by_cause(sample):
    groups = sample.ask("printer won't print").groups
    fixes = [" ".join(passage.text for passage in group.summary).lower() for group in groups]
    assert all(any(fix in text for text in fixes) for fix in ("queue", "default", "network"))
    assert sum("queue" in text for text in fixes) == 1
    assert len({group.label for group in groups}) == len(groups) >= 3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("question", [IPOD, "my laptop is slow", "no sound from the tv"])
def test_an_answer_is_consistent(sample, question, method):
    answer = sample.ask(question, method)
    assert answer.groups[0].speaker in [hit.case for hit in sample.rank(question, method)]
    assert answer == sample.ask(question, method)
    shown = [case.id for group in answer.groups for case in group.cases]
    assert len(shown) == len(set(shown))
    for group in answer.groups:
        assert len({passage.text for passage in group.summary}) == len(group.summary) > 0
        assert all(passage.support <= len(group.cases) for passage in group.summary)


@given(
    st.one_of(
        st.text(), st.lists(st.sampled_from([*IPOD.split(), '"', "(", "*", "AND", "\ud800"])).map(" ".join)
    )
)
def test_any_question_gets_an_answer_of_verbatim_passages(sample, question):
    for method in METHODS:
        for group in sample.ask(question, method).groups:
            for passage in group.summary:
                case = sample.shown_case(passage.case_id)
                assert case == group.cases[passage.document]
                assert getattr(case, passage.field)[passage.start : passage.end] == passage.text


def test_one_plain_answer_forces_no_groups(sample, fill, desk):
    fill(
        ("How do I redeem a gift card?", "Enter its code at checkout."),
        ("The fan is loud", "Clean the vents."),
    )
    answer = desk.ask("redeem gift card")
    assert answer.plain
    assert [[case.source_id for case in group.cases] for group in answer.groups] == [["c0"]]


@pytest.mark.parametrize("method", ["semantic", "paper"])
@pytest.mark.parametrize("question", ["banana bread recipe", "who won the football last night", "", "?!"])
def test_nothing_matches(sample, question, method):
    assert sample.ask(question, method).groups == []


def test_rank_has_no_cut_off_and_its_scores_descend(sample):
    scores = [hit.score for hit in sample.rank("banana bread recipe", limit=150)]
    assert len(scores) == 150
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("method", METHODS)
def test_only_public_cases_are_found(desk, fill, method):
    assert desk.ask("anything", method).groups == []
    fill(("The zorblax overheats", "Cool the zorblax."), publish=False)
    assert desk.rank("zorblax overheats", method) == []
    fill(("The kettle overheats", "Descale it."))
    assert [hit.case.source_id for hit in desk.rank("zorblax overheats", method)] == ["c1"]
    assert desk.ask("zorblux overheats", method).corrections == {}


@pytest.mark.parametrize("method", METHODS)
def test_another_process_sees_a_change_in_its_next_answer(desk, fill, method):
    with Helpdesk(desk.home) as other:
        assert other.rank("kettle", method) == []
        fill(("The kettle leaks", "Replace the seal."))
        assert other.ask("kettle leaks", method).groups[0].summary[0].text == "Replace the seal."


def test_a_request_parses_only_the_question(sample, models, monkeypatch):
    parsed, parse = [], models.parser._documents
    monkeypatch.setattr(models.parser, "_documents", lambda texts: parsed.extend(texts) or parse(texts))
    assert sample.ask("my laptop is slow").groups
    assert parsed == ["my laptop is slow"]


def test_the_papers_method_encodes_nothing(sample, models, monkeypatch):
    sample.ask("warm")
    monkeypatch.setattr(models.encoder, "encode", None)
    assert sample.ask("my laptop is slow", "paper").groups


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("x" * 50_001,), "limit is 50,000"), (("x", "magic"), "semantic"), ((None,), "text")],
)
def test_bad_questions_are_refused(sample, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        sample.ask(*arguments)
