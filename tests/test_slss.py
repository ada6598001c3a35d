"""The vectorised SLSS against a plain reading of the paper's equations 1 to 3."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpdesk.search import similarity
from helpdesk.text.english.wordnet import Relation, wordnet
from helpdesk.text.parsed import ParsedText

WORDS = ["car", "automobile", "wheel", "vehicle", "song", "music", "update", "modify", "xyzzy", "computer"]
frames = st.dictionaries(
    st.sampled_from(["V", "A0", "A1", "AM-MNR"]),
    st.lists(st.sampled_from(WORDS), min_size=1, unique=True),
    min_size=1,
)


def relation(a, b):
    return Relation.SAME if a == b else Relation(wordnet().relations([a, b])[0, 1])


def rsim(m, n):
    def matched(smaller, larger):
        hits = sum(any(similarity.PAPER_MATCHES[relation(a, b)] for b in larger) for a in smaller)
        return hits / len(larger)

    if len(m) == len(n):
        return (matched(m, n) + matched(n, m)) / 2
    return matched(*sorted((m, n), key=len))


def fsim(m, n):
    common = m.keys() & n.keys()
    return sum(rsim(m[role], n[role]) for role in common) / len(common) if common else 0


@given(st.lists(st.lists(frames, max_size=3), min_size=1, max_size=5))
def test_the_matrix_equals_the_plain_equations(sentences):
    plain = np.array(
        [[max((fsim(m, n) for m in a for n in b), default=0.0) for b in sentences] for a in sentences]
    )
    np.fill_diagonal(plain, 1)
    assert similarity.paper_slss([ParsedText(s, [], []) for s in sentences]) == pytest.approx(plain, abs=1e-6)


def test_the_graded_form_is_the_same_in_blocks(monkeypatch):
    statements = [ParsedText([{"V": [a], "A1": WORDS[at:]}], [], []) for at, a in enumerate(WORDS)]
    whole = similarity.graded_slss(statements)
    monkeypatch.setattr("helpdesk.algorithms.slss._BLOCK", 7)
    assert similarity.graded_slss(statements) == pytest.approx(whole)
    assert 0 < whole[0, 5] < 1


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("car", "automobile", Relation.SYNONYM),
        ("song", "composition", Relation.DISTANT),
        ("keyboard", "piano", Relation.PART),
        ("enable", "disable", Relation.ANTONYM),
        ("install", "installation", Relation.DERIVED),
        ("banana", "printer", Relation.NONE),
    ],
)
def test_wordnet_relations(a, b, expected):
    assert relation(a, b) == relation(b, a) == expected
