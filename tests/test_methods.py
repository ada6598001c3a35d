"""Methods are values."""

from dataclasses import replace

import numpy as np
import pytest

from helpdesk.errors import InvalidInput
from helpdesk.search.methods import DEFAULT, named
from helpdesk.search.ranking.hybrid import neighbour_pull

QUESTION = "my printer will not print"


def test_an_ablation_changes_only_its_own_value(sample):
    before = sample.rank(QUESTION)
    assert {hit.parts["roles"] for hit in sample.rank(QUESTION, DEFAULT.with_weights(roles=0))} == {0}
    assert any(hit.parts["roles"] for hit in before)
    assert sample.rank(QUESTION) == before


def test_stages_combine_freely(sample):
    paper = named("paper")
    mixed = replace(paper, name="mixed", read=DEFAULT.read, rank=DEFAULT.rank)
    answer = sample.ask(QUESTION, mixed)
    assert (answer.method, answer.hits[0]) == ("mixed", sample.rank(QUESTION)[0])
    assert all(group.summary for group in answer.groups)


def test_a_method_is_offered_only_for_what_it_can_do(sample):
    with pytest.raises(InvalidInput, match="There is no method 'rutgers'"):
        sample.ask(QUESTION, "rutgers")


def test_neighbour_pull_equals_its_definition():
    chance = np.random.default_rng(0)
    cases, scores = chance.normal(size=(20, 6)), chance.normal(size=20)
    cases /= np.linalg.norm(cases, axis=1, keepdims=True)
    expected = []
    for at, case in enumerate(cases):
        others = [(max(case @ cases[other], 0), scores[other]) for other in range(20) if other != at]
        links = [(3 * cosine**3 / 8, score) for cosine, score in sorted(others, reverse=True)[:8]]
        moved = (scores[at] + sum(link * score for link, score in links)) / (
            1 + sum(link for link, _ in links)
        )
        expected.append(moved - scores[at])
    assert neighbour_pull(cases, scores, 3) == pytest.approx(expected)
