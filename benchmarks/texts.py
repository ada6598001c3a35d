"""Sentence similarity, reversals, grouping and semantic roles, with peers and ablations."""

import csv
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

from benchmarks.shared import MODELS, arguments, print_table
from helpdesk import group, similarity
from helpdesk.evaluation.questions import json_lines
from helpdesk.search.methods import DEFAULT, named

VARIANTS = {
    "`semantic`": DEFAULT,
    "without reversals": DEFAULT.with_weights(reversal_loss=0),
    "without negation": DEFAULT.with_weights(negation_loss=0),
    "without graded SLSS": DEFAULT.with_weights(slss_share=0),
    "without all three: the encoder alone": DEFAULT.with_weights(
        reversal_loss=0, negation_loss=0, slss_share=0
    ),
    "without the encoder": DEFAULT.with_weights(slss_share=1),
    "`paper`": named("paper"),
}


def similarities(data: Path) -> Iterator[list[object]]:
    pairs = json_lines(data / "similarity" / "stackexchange.jsonl")
    contrasts = json_lines(data / "similarity" / "contrast.jsonl")
    with Path(__file__).with_name("reversals.tsv").open(encoding="utf-8") as file:
        fresh = list(
            csv.DictReader(file, delimiter="\t")
        )  # model-written after the rules, which must not be tuned on them
    for label, method in VARIANTS.items():
        row: list[object] = [label]
        for kind in ("question-question", "answer-answer"):
            scored = [
                (similarity([p["a"], p["b"]], method)[0, 1], p["score"]) for p in pairs if p["kind"] == kind
            ]
            row.append(float(spearmanr(scored).statistic))
        for triples in (contrasts, fresh):
            matrices = [similarity([c["request"], c["same"], c["opposite"]], method) for c in triples]
            row.append(f"{sum(m[0, 1] > m[0, 2] for m in matrices)} of {len(matrices)}")
        yield row


def k_means(texts: list[str]) -> Sequence[int]:
    vectors = MODELS.encoder.encode_all(texts)
    runs = (KMeans(k, n_init=3, random_state=0).fit_predict(vectors) for k in range(2, min(9, len(texts))))
    return max(runs, key=lambda labels: silhouette_score(vectors, labels, metric="cosine"))


def hdbscan(texts: list[str]) -> Sequence[int]:
    labels = HDBSCAN(min_cluster_size=3, copy=True).fit_predict(MODELS.encoder.encode_all(texts))
    return [label if label >= 0 else -1 - at for at, label in enumerate(labels)]  # noise is no group


def groupings(data: Path) -> Iterator[list[object]]:
    draws = json_lines(data / "grouping" / "banking77.jsonl")
    systems: dict[str, Callable[[list[str]], Sequence[int]]] = {
        "`semantic`": group,
        "`paper`": lambda texts: group(texts, "paper"),
        "k-means, k by silhouette": k_means,
        "HDBSCAN": hdbscan,
    }
    for label, system in systems.items():
        yield [label, float(np.mean([adjusted_rand_score(d["labels"], system(d["texts"])) for d in draws]))]


def roles(data: Path) -> list[float]:
    """Precision, recall and F1 of the heads of ARG0 and ARG1, for the treebank's verbs."""
    right = found = wanted = 0
    for sentence in json_lines(data / "roles" / "ewt.jsonl"):
        verbs = {
            frame["verb_index"]: frame["args"] for frame in sentence["frames"] if frame["upos"] == "VERB"
        }
        gold = {
            (v, a["role"].replace("ARG", "A"), a["head_index"]) for v, args in verbs.items() for a in args
        }
        gold, ours = (
            {(verb, role, head) for verb, role, head in labels if verb in verbs and role in ("A0", "A1")}
            for labels in (gold, MODELS.parser.role_heads(sentence["tokens"]))
        )
        right, found, wanted = right + len(gold & ours), found + len(ours), wanted + len(gold)
    return [right / found, right / wanted, 2 * right / (found + wanted)]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    print_table(["", "questions", "answers", "given triples", "fresh triples"], similarities(data))
    print_table(["", "adjusted Rand index"], groupings(data))
    print_table(["precision", "recall", "F1"], [roles(data)])


if __name__ == "__main__":
    main()
