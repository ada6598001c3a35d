"""Kills a writing process many times, and counts what was lost."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.shared import print_table
from harness.kills import killed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as home:
        totals = map(sum, zip(*killed(Path(home), kills), strict=True))
        print_table(["kills", "changes acknowledged", "lost", "index equal to a rebuild"], [[kills, *totals]])


if __name__ == "__main__":
    main()
