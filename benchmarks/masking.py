"""Fits the weights of names and codes on model-written tickets, and writes them to data/weights.

Those tickets are short, so real forum cases are fitted too, labelled by a rule: a listed given name is personal where
it has a surname, is greeted or signs; what is in no such list and does neither is not. With --read it prints masked
cases instead.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.shared import arguments, write_weights
from helpdesk.cases import SEARCHED_FIELDS
from helpdesk.privacy import detection, names
from helpdesk.privacy.findings import Candidate
from helpdesk.transfer.checking import check_and_mask
from helpdesk.transfer.readers import formats
from helpdesk.transfer.readers.records import ReadContext, Record

_FORUM_WEIGHT = 0.15  # beside 1 for a labelled candidate
_NAME_SIGNS = ("addressed", "last words", "after a title")


def candidates(texts: dict[str, str], requester: list[str]) -> Iterator[tuple[str, Candidate]]:
    found = detection.by_rules(texts, [*requester, *names.of_requester(*texts.values())], ())
    for field, candidate in detection.candidates(texts, found):
        yield texts[field][candidate.start : candidate.end], candidate


def examples(forum: list[Record]) -> Iterator[tuple[Candidate, bool, float]]:
    for line in Path(__file__).with_name("masking-tickets.jsonl").read_text("utf-8").splitlines():
        ticket = json.loads(line)
        private = {word for item in ticket["private"] for word in re.findall(r"\w{2,}", item["text"])}
        for text, candidate in candidates(
            {name: ticket[name] for name in SEARCHED_FIELDS}, [ticket.get("requester", "")]
        ):
            yield candidate, not private.isdisjoint(re.findall(r"\w{2,}", text)), 1
    for record in forum:
        for _, candidate in candidates({name: getattr(record.content, name) for name in SEARCHED_FIELDS}, []):
            signs = defaultdict(float, candidate.signs)
            is_listed = signs["given name"] and not signs["ordinary word"] and not signs["small letters"]
            is_placed = any(signs[name] for name in _NAME_SIGNS)
            if signs["public IP address"] or (is_listed and (is_placed or signs["given name and surname"])):
                yield candidate, True, 1
            elif not (is_listed or is_placed):
                yield candidate, False, _FORUM_WEIGHT


def fit(forum: list[Record]) -> None:
    by_model = defaultdict(list)
    for candidate, is_private, weight in examples(forum):
        by_model[detection.model_of(candidate)].append((candidate.signs, is_private, weight))
    for model, rows in by_model.items():
        (signs, truth, weights), columns = zip(*rows, strict=True), DictVectorizer(sort=False)
        fitted = LogisticRegression(C=2, max_iter=1_000).fit(columns.fit_transform(signs), truth, weights)
        found = dict(zip(columns.feature_names_, fitted.coef_[0], strict=True))
        write_weights(model, found | {"always": found["always"] + fitted.intercept_[0]})


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--read", type=int, metavar="CASES")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rows = formats.read(options.data / "thunderbird" / "cases.csv", ReadContext())
    forum = [row for row in rows if isinstance(row, Record)]
    if not options.read:
        fit(forum)
        return
    for row in random.Random(options.seed).sample(forum, options.read):
        if isinstance(record := check_and_mask(row, frozenset()), Record):
            print(
                f"{record.source_id}: {record.content.title!r}",
                [mask.text for mask in record.masks],
                record.doubts,
            )
            print(f"  Q {record.content.question!r}\n  A {record.content.answer!r}")


if __name__ == "__main__":
    main()
