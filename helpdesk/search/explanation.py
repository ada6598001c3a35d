"""How an answer was found, for the page's "How this was found"."""

import numpy as np

from helpdesk.answers import Explanation
from helpdesk.search.pipeline import Trace
from helpdesk.text.english.wordnet import Relation, wordnet

_PASSAGES_READ = 3  # of each case; later ones are seldom quoted
_MOST_PAIRS = 16  # two short columns on the page
_RELATIONS = {
    Relation.SYNONYM: "synonym",
    Relation.DERIVED: "derived form",
    Relation.ANTONYM: "antonym",
    Relation.KIND: "broader or narrower word",
    Relation.PART: "part or whole",
}


def explain(trace: Trace) -> Explanation:
    hits = {hit.case.id: hit for hit in trace.answer.hits}
    analyses = [match.analysis for match in trace.matches if match.case.id in hits]
    in_cases = [
        lemma
        for analysis in analyses
        for parsed in (analysis.problem, *(passage.parsed for passage in analysis.passages[:_PASSAGES_READ]))
        for lemma in parsed.lemmas()
    ]
    return Explanation(
        frames=trace.query.parse().labelled,
        matches=_related_words(trace.query.parsed.lemmas(), in_cases),
        hits=[hits[case.id] for group in trace.answer.groups for case in group.cases],
        similarity=trace.grouping.similarity.round(2).tolist(),
    )


def _related_words(asked: list[str], in_cases: list[str]) -> list[tuple[str, str, str]]:
    """A word of the question, a word of the cases, and their relation in WordNet; the closest first."""
    lemmas = list(dict.fromkeys(asked + in_cases))
    relations = wordnet().relations(lemmas)[: len(asked), len(asked) :]
    rows, columns = np.nonzero(np.isin(relations, list(_RELATIONS)))
    pairs = sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda pair: -int(relations[pair]))
    return [(asked[a], lemmas[len(asked) + b], _RELATIONS[relations[a, b]]) for a, b in pairs[:_MOST_PAIRS]]
