"""Whether "no match" is said at the right times, and whether awkward questions find their case."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from sklearn.metrics import roc_auc_score

from benchmarks.shared import MODELS, SETTINGS, arguments, print_table, ranking_base
from helpdesk import Helpdesk
from helpdesk.evaluation.questions import json_lines


def asked(data: Path, name: str) -> list[str]:
    return [query["text"] for query in json_lines(data / "ranking" / name / "queries.jsonl")]


def no_match(data: Path) -> Iterator[tuple[str, float]]:
    with ranking_base(data, "linked-cases") as desk:
        for name in ("linked-cases", "banking77"):
            answered = [desk.ask(text) for text in asked(data, name)]
            yield (
                f"share of {name}'s questions that get cards on the linked-cases base",
                mean(bool(one.groups) for one in answered),
            )
            yield "and without doubt", mean(not one.doubtful for one in answered)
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
            desk.import_file(file, publish=True, reviewed=True)
        first = sum(
            [g.cases[0].title for g in desk.ask(q["query"]).groups[:1]] == [q["title"]] for q in queries
        )
    return (
        "awkward questions whose case leads the answer, among the Thunderbird cases",
        f"{first} of {len(queries)}",
    )


def main() -> None:
    data = arguments(__doc__).parse_args().data
    print_table(["", "result"], [*no_match(data), awkward(data)])


if __name__ == "__main__":
    main()
