"""Prints a sample of the Thunderbird cases as they are stored, to be read for misses and false masks."""

import random

from benchmarks.shared import arguments
from helpdesk.transfer.importing import check_and_mask
from helpdesk.transfer.readers import formats
from helpdesk.transfer.readers.records import ReadContext, Record


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rows = list(formats.read(options.data / "thunderbird" / "cases.csv", ReadContext()))
    for row in random.Random(options.seed).sample(rows, options.cases):
        if isinstance(record := check_and_mask(row, frozenset()), Record):
            print(
                f"{record.source_id}: {record.content.title!r}",
                [(mask.kind, mask.text) for mask in record.masks],
            )
            print(f"  Q {record.content.question!r}\n  A {record.content.answer!r}")


if __name__ == "__main__":
    main()
