"""Real questions in other languages against English articles: quality, time, and what is refused."""

import csv
import gc
import math
from collections import defaultdict
from statistics import mean

from benchmarks import scale
from benchmarks.shared import arguments, print_table, ranking_base
from helpdesk.evaluation.questions import json_lines

# Model-written, and about nothing that a mail program's articles cover.
_OFF_TOPIC = (
    "Hoe bak ik een appeltaart zonder suiker?",
    "Mijn fietsband is lek, hoe kan ik die plakken?",
    "Wat kost een treinkaartje naar Parijs?",
    "Qual è la ricetta della carbonara?",
    "Il mio gatto non mangia da due giorni, cosa devo fare?",
    "Vorrei prenotare un tavolo per stasera",
    "¿A qué hora abre la farmacia los domingos?",
    "Mi coche no arranca cuando hace frío",
    "Necesito renovar el pasaporte, ¿qué documentos piden?",
    "Meine Waschmaschine pumpt das Wasser nicht ab",
    "Wie hoch ist die Zugspitze?",
    "Je cherche un appartement à louer à Lyon",
    "Ma carte bancaire a été avalée par le distributeur",
    "Quando posso plantar tomates no jardim?",
    "Kolik stojí permanentka do bazénu?",
    "明日の東京の天気はどうですか",
)


def _ndcg(found: list[str], relevant: set[str]) -> float:
    gains = [1 / math.log2(rank + 2) for rank in range(10)]
    return sum(gain for gain, id_ in zip(gains, found, strict=False) if id_ in relevant) / sum(
        gains[: len(relevant)]
    )


def main() -> None:
    data = arguments(__doc__).parse_args().data
    questions, relevant = json_lines(data / "languages" / "queries.jsonl"), defaultdict(set)
    with (data / "languages" / "qrels.tsv").open() as file:
        for question, article, _ in csv.reader(file, delimiter="\t"):
            relevant[question].add(article)
    with ranking_base(data, "help-articles") as desk:
        rows = []
        for method in ("semantic", "keyword"):
            scores = defaultdict(list)
            for one in questions:
                score = _ndcg(
                    [hit.case.source_id for hit in desk.rank(one["text"], method)], relevant[one["_id"]]
                )
                for name in (one["language"], "all"):
                    scores[name].append(score)
            rows.append([f"`{method}`", *(mean(scores[name]) for name in ("all", "nl", "it", "es", "cs"))])
        print_table(["nDCG@10", "all", "Dutch", "Italian", "Spanish", "Czech"], rows)
        texts = {"real": [one["text"] for one in questions], "off-topic": list(_OFF_TOPIC)}
        texts |= {f"English, {length}": scale.questions(data, length) for length in ("short", "long")}
        answers = {name: list(map(desk.ask, own)) for name, own in texts.items()}
        gc.freeze()  # as a serving process does
        print_table(
            ["", "taken as foreign", "get cards", "without doubt", "ms"],
            (
                [
                    name,
                    float(mean(bool(answer.language) for answer in own)),
                    float(mean(bool(answer.groups) for answer in own)),
                    float(mean(not answer.doubtful for answer in own)),
                    scale.latency(desk.ask, texts[name], budget=5),
                ]
                for name, own in answers.items()
            ),
        )


if __name__ == "__main__":
    main()
