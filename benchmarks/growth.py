"""Whether each step that reads a text takes linear time. Prints the texts on which one does not, and then fails.

The texts are awkward pieces, and seeded pairs of them, repeated to two sizes.
"""

import gc
import random
import sys
import tempfile
import time
from collections.abc import Callable

from benchmarks.shared import SETTINGS, print_table
from helpdesk import Helpdesk, summarize
from helpdesk.answers import MAX_QUESTION
from helpdesk.cases import Content
from helpdesk.imported import Message
from helpdesk.privacy.masking import mask_case, mask_text
from helpdesk.resources import DATA
from helpdesk.text.messages import own_words, problem_text
from helpdesk.text.passages import passage_spans
from helpdesk.text.words import terms
from helpdesk.transfer.readers import markup, threads
from helpdesk.transfer.readers.records import Record
from helpdesk.web.markup import render

_SMALL, _LARGE = 5_000, 50_000  # characters
_PAIRS = 60
_TOO_FAST, _NOTICEABLE, _SLOW = 25, 0.1, 2.5  # growth for ten times the text, and seconds

# Each is repeated, with a new number for "#".
PIECES = [
    *(
        "/a\n",
        "```a\n",
        "~~~x\n",
        "  at a.b.C.d(C.java:#)\n",
        '  File "/a/b.py", line #, in f\n',
        "a > ",
        "1. a\n",
        "- ",
        "a, ",
    ),
    *("\t", "Click a. ", "# a\n", "a  ", "!?", "case #", "`a. ", "Thanks\n", "e.g. ", "To: a\n", "re: "),
    *(
        "a",
        "A",
        "1",
        " ",
        "\n",
        ".",
        "-",
        "_",
        "@",
        "<",
        ">",
        "*",
        "`",
        "[",
        "(",
        "!",
        "|a",
        "a.",
        "a-",
        "1 ",
        "1.",
        "1-",
    ),
    *(
        "é",
        "a@",
        "Aa ",
        "AA ",
        "a:",
        "> ",
        ">\n",
        " \n",
        "\n\n",
        "a\n",
        "a/",
        "<p>",
        "<p>a</b>",
        "<br>",
        "<p ",
        "![a",
        "[a](",
    ),
    *(
        "Call 020 7946 0# or see https://a.example/#. ",
        "Thanks,\nAnna Berg#\n",
        "My wife Anna and Mr Berg# said so. ",
    ),
    *(
        "order 4471#, ",
        "password: ",
        "On Monday 2024, Jo\n",
        "From: a\n",
        "12 Elm Road, ",
        "born 1/2/1980 ",
        "user=jo# ",
    ),
    *(
        "Hi ",
        "a at ",
        "a dot ",
        "one ",
        "still not ",
        "by the way ",
        "{code}",
        "{quote}",
        "<!--",
        "```\n",
        "&amp;",
    ),
    "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "a\n" * 200 + "\n",
]


def _thread(text: str) -> object:
    thread = (Message("1", text, True), Message("2", text, False), Message("1", text, True))
    return list(threads.as_cases([Record(1, "1", Content(title="T"), thread=thread)]))


STEPS: dict[str, Callable[[str], object]] = {
    "masking": lambda text: mask_case(Content(question=text, answer=text), ["Anna Berg"]),
    "terms": terms,
    "from_cell": markup.from_cell,
    "from_wiki": markup.from_wiki,
    "without_images": markup.without_images,
    "own_words": lambda text: own_words(text, [text]),
    "a thread": _thread,
    "rendering": render,
    "problem_text": problem_text,
    "passages": passage_spans,
    "a logged question": mask_text,
}


def seconds(step: Callable[[str], object], piece: str, size: int) -> float:
    text = "".join(piece.replace("#", str(number)) for number in range(100_000, 100_000 + size // len(piece)))
    text = f"x{text[: size - 2]}x"
    gc.collect()  # or one step pays for the garbage of all
    start = time.perf_counter()
    try:
        step(text)
    except RecursionError:  # an import rejects that row
        return 1e-6
    return time.perf_counter() - start


def main() -> None:
    seeded = random.Random(0)
    pieces = PIECES + [seeded.choice(PIECES) + seeded.choice(PIECES) for _ in range(_PAIRS)]
    with tempfile.TemporaryDirectory() as home, Helpdesk(home, SETTINGS) as desk:
        desk.import_file(DATA / "sample-cases.jsonl", publish=True, reviewed=True)
        steps = STEPS | {
            "a question": lambda text: desk.ask(text[:MAX_QUESTION]),
            "a summary": lambda text: summarize([text]),
        }
        gc.freeze()
        rows = []
        for name, step in steps.items():
            step("Anna Berg said so.")  # loads the models and word lists
            for piece in pieces:
                small, large = seconds(step, piece, _SMALL), seconds(step, piece, _LARGE)
                if large > _SLOW or large > max(_NOTICEABLE, _TOO_FAST * small):
                    rows.append((name, repr(piece[:30]), small, large))
    print_table(["step", "repeated text", f"seconds for {_SMALL:,}", f"for {_LARGE:,}"], rows)
    sys.exit(bool(rows))


if __name__ == "__main__":
    main()
