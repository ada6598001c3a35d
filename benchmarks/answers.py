"""Whether "no match" is said at the right times, and whether awkward questions find their case."""

import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.shared import MODELS, SETTINGS, arguments, print_table, ranking_base
from helpdesk import Helpdesk
from helpdesk.evaluation.questions import json_lines


def asked(data: Path, name: str) -> list[str]:
    return [query["text"] for query in json_lines(data / "ranking" / name / "queries.jsonl")]


def no_match(data: Path) -> Iterator[tuple[str, float]]:
    with ranking_base(data, "linked-cases") as desk:
        for name in ("linked-cases", "banking77"):
            answered = [bool(desk.ask(text).groups) for text in asked(data, name)]
            yield (
                f"share of {name}'s questions answered on the linked-cases base",
                sum(answered) / len(answered),
            )
    queries = json_lines(data / "ranking" / "curekart" / "queries.jsonl")
    in_scope, texts = [not query["out_of_scope"] for query in queries], asked(data, "curekart")
    with ranking_base(data, "curekart") as desk:
        best = [hits[0].score if (hits := desk.rank(text, limit=1)) else 0 for text in texts]
        titles = MODELS.encoder.encode_all([case.title for case in desk.cases()])
    yield "AUROC of the best score on curekart", float(roc_auc_score(in_scope, best))
    nearest = (MODELS.encoder.encode_all(texts) @ titles.T).max(axis=1)
    yield "the same for the encoder alone", float(roc_auc_score(in_scope, nearest))


def awkward(data: Path) -> tuple[str, str]:
    queries = json_lines(data / "awkward" / "queries.jsonl")
    with tempfile.TemporaryDirectory() as scratch, Helpdesk(scratch, SETTINGS) as desk:
        path = Path(scratch) / "awkward.jsonl"
        path.write_text(
            "\n".join(json.dumps({"title": q["title"], "answer": "Contact support."}) for q in queries)
        )
        for file in (path, data / "thunderbird" / "cases.csv"):
            desk.import_file(file, publish=True)
        first = sum(
            [g.cases[0].title for g in desk.ask(q["query"]).groups[:1]] == [q["title"]] for q in queries
        )
    return (
        "awkward questions whose case leads the answer, among the Thunderbird cases",
        f"{first} of {len(queries)}",
    )


def print_passages(data: Path, count: int) -> None:
    with ranking_base(data, "linked-cases") as desk:
        quoted = [
            p.text for text in asked(data, "linked-cases") for g in desk.ask(text).groups for p in g.summary
        ]
    for number, text in enumerate(random.Random(0).sample(quoted, count), 1):
        print(number, repr(text))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--passages", type=int, help="print this many quoted passages, to be read for filler")
    options = parser.parse_args()
    if options.passages:
        print_passages(options.data, options.passages)
    else:
        print_table(["", "result"], [*no_match(options.data), awkward(options.data)])


if __name__ == "__main__":
    main()
