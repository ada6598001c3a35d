"""`helpdesk ask`."""

import sys
import textwrap

import click

from helpdesk.answers import MAX_QUESTION, METHODS, Answer
from helpdesk.cli.shared import json_option, open_desk, print_json


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--method", type=click.Choice(METHODS), default="semantic", show_default=True)
@json_option
def ask(question: tuple[str, ...], method: str, as_json: bool) -> None:
    """Answer QUESTION from the published cases. With "-", read it from standard input."""
    text = sys.stdin.read(MAX_QUESTION + 1) if question == ("-",) else " ".join(question)
    answer = open_desk().ask(text, method)
    if as_json:
        print_json(answer.to_json())
    else:
        click.echo(_as_text(answer))


def _as_text(answer: Answer) -> str:
    blocks = []
    for number, group in enumerate(answer.groups, 1):
        lines = [click.style(f"{number}. {group.label}", bold=True)]
        for passage in group.summary:
            cited = f"{passage.text} [{group.cases[passage.document].source_id}]"
            lines.append(textwrap.indent(cited, "   > "))
        lines += [f"   - {case.source_id}: {case.headline}" for case in group.cases]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) or "No published case matches that. Try other words."


COMMANDS = (ask,)
