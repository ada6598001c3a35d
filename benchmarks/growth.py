"""Whether the steps of an import take linear time. Prints each text on which one is slow or grows too fast."""

import time
from collections.abc import Callable

from benchmarks.shared import print_table
from helpdesk.cases import Content
from helpdesk.imported import Message
from helpdesk.privacy.masking import mask_case
from helpdesk.text.messages import own_words
from helpdesk.text.words import terms
from helpdesk.transfer.readers import markup, threads
from helpdesk.transfer.readers.records import Record
from helpdesk.web.markup import render

_SMALL, _LARGE = 8_000, 80_000  # characters
_TOO_FAST, _NOTICEABLE, _SLOW = 25, 0.1, 1.5  # growth for ten times the text, and seconds

# Each is repeated, with a new number for "#".
PIECES = [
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
}


def seconds(step: Callable[[str], object], piece: str, size: int) -> float:
    text = "".join(piece.replace("#", str(number)) for number in range(size // len(piece))) + "x"
    start = time.perf_counter()
    try:
        step(text)
    except RecursionError:  # an import rejects that row
        return 1e-6
    return time.perf_counter() - start


def main() -> None:
    for step in STEPS.values():
        step("Anna Berg said so.")  # loads the word lists
    timed = (
        (name, repr(piece[:30]), seconds(step, piece, _SMALL), seconds(step, piece, _LARGE))
        for name, step in STEPS.items()
        for piece in PIECES
    )
    print_table(
        ["step", "repeated text", f"seconds for {_SMALL:,}", f"for {_LARGE:,}"],
        (row for row in timed if row[3] > _SLOW or row[3] > max(_NOTICEABLE, _TOO_FAST * row[2])),
    )


if __name__ == "__main__":
    main()
