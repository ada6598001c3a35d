"""Our three summarizers and their peers: marked sentences on sosum, ROUGE-2 on mediqa and opinosis."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from scipy.stats import friedmanchisquare, rankdata
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.utils import get_stop_words

from benchmarks.shared import arguments, print_table
from helpdesk import summarize
from helpdesk.evaluation.questions import json_lines
from helpdesk.text.sentences import sentences

WORDS = {"mediqa": 200, "opinosis": 25}  # about the length of their references
_MARKED_OF = 5


@dataclass(frozen=True)
class Topic:
    question: str
    documents: list[list[str]]  # each one's sentences
    texts: list[str]
    words: int | None  # without it, the limit is five sentences


class Words:
    """The one thing that sumy needs of a tokenizer, without NLTK's downloads."""

    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


def by_sumy(kind: Any, documents: list[list[str]]) -> list[str]:
    """All sentences, best first."""
    summarizer = kind(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    rated: list[tuple[float, str]] = []
    text = ObjectDocumentModel([Paragraph([Sentence(s, Words) for s in document]) for document in documents])
    summarizer(text, lambda infos: rated.extend((info.rating, str(info.sentence)) for info in infos) or [])  # type: ignore[func-returns-value]
    return [sentence for _, sentence in sorted(rated, key=lambda pair: -pair[0])]


def within(topic: Topic, ranked: Iterable[str]) -> list[str]:
    """The best distinct sentences that fit, as our summarizers take them."""
    chosen, left = [], topic.words or _MARKED_OF
    for sentence in dict.fromkeys(ranked):
        if (cost := len(sentence.split()) if topic.words else 1) <= left:
            chosen.append(sentence)
            left -= cost
    return chosen


def ours(method: str, topic: Topic) -> list[str]:
    passages = summarize(
        topic.texts, topic.question, None if topic.words else _MARKED_OF, topic.words, method
    )
    return [passage.text for passage in passages]


SYSTEMS: dict[str, Callable[[Topic], list[str]]] = {
    **{f"`{method}`": partial(ours, method) for method in ("semantic", "paper", "rutgers")},
    "LexRank (sumy)": lambda topic: within(topic, by_sumy(LexRankSummarizer, topic.documents)),
    "LSA (sumy)": lambda topic: within(topic, by_sumy(LsaSummarizer, topic.documents)),
    "first sentences": lambda topic: within(
        topic, (s for turn in zip_longest(*topic.documents) for s in turn if s)
    ),
}


def share_marked(row: dict[str, Any]) -> list[float]:
    documents = row["documents_sentences"]
    topic = Topic(row["query"], documents, ["\n\n".join(document) for document in documents], None)
    marked = [
        document[at]
        for document, places in zip(documents, row["summary_indices"], strict=True)
        for at in places
        if at < len(document)
    ]

    def score(summary: list[str]) -> float:
        quoted = [part for passage in summary for part in passage.split("\n\n")][:_MARKED_OF]
        # Our splitter sometimes parts one of their sentences; it then counts once.
        sources = {
            next((whole for document in documents for whole in document if part.strip() in whole), "")
            for part in quoted
        }
        return len(sources.intersection(marked)) / _MARKED_OF

    return [score(system(topic)) for system in SYSTEMS.values()]


def rouge(words: int, row: dict[str, Any]) -> list[float]:
    scorer = RougeScorer(["rouge2"], use_stemmer=True)
    topic = Topic(row["query"], [sentences(text) for text in row["documents"]], row["documents"], words)
    summaries = (" ".join(system(topic)) for system in SYSTEMS.values())
    return [
        np.mean([scorer.score(ref, summary)["rouge2"].fmeasure for ref in row["references"]])
        for summary in summaries
    ]


def main() -> None:
    folder = arguments(__doc__).parse_args().data / "summaries"
    measures: dict[str, Callable[[dict[str, Any]], list[float]]] = {
        "sosum": share_marked,
        **{name: partial(rouge, words) for name, words in WORDS.items()},
    }
    scores = {
        name: np.array([measure(row) for row in json_lines(folder / f"{name}.jsonl")])
        for name, measure in measures.items()
    }
    cells = [
        [
            f"{mean:.3f} ({rank:.1f})".lstrip("0")
            for mean, rank in zip(s.mean(axis=0), rankdata(-s, axis=1).mean(axis=0), strict=True)
        ]
        for s in scores.values()
    ]
    tests = ["Friedman's p", *(f"{friedmanchisquare(*s.T).pvalue:.0e}" for s in scores.values())]
    print_table(["score (mean rank over topics)", *scores], [*zip(SYSTEMS, *cells, strict=True), tests])


if __name__ == "__main__":
    main()
