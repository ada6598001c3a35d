"""`helpdesk ask` and `helpdesk summarize`."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from helpdesk.answers import DEFAULT_METHOD, MAX_QUESTION, Answer
from helpdesk.cases import Case
from helpdesk.cli.shared import (
    MethodChoice,
    audience_option,
    json_option,
    mapping_option,
    open_desk,
    print_json,
    progress_bar,
    say,
)
from helpdesk.fields import Audience


@click.command()
@click.argument("question", nargs=-1)
@click.option("--method", type=MethodChoice("ANSWERING"), default=DEFAULT_METHOD, show_default=True)
@click.option(
    "--from",
    "backlog",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Answer every ticket in this file: as CSV, or with --json as JSON Lines.",
)
@click.option("--category", default="", help="Search only the cases of this category.")
@click.option("--tag", default="", help="Search only the cases with this tag.")
@audience_option("With agents, also search the cases that are for agents only.")
@mapping_option
@json_option
def ask(
    question: tuple[str, ...],
    method: str,
    backlog: Path | None,
    mapping: dict[str, str],
    as_json: bool,
    **scope: str,
) -> None:
    """Answer QUESTION from the published cases. With "-", read it from standard input."""
    if bool(question) == bool(backlog):
        raise click.UsageError("Give either a QUESTION or --from FILE.")
    if backlog:
        _ask_all(backlog, mapping, method, as_json, scope)
        return
    text = sys.stdin.read(MAX_QUESTION + 1) if question == ("-",) else " ".join(question)
    answer = open_desk().ask(text, method, **scope)
    if as_json:
        print_json(answer.to_json())
    else:
        click.echo(_as_text(answer))


def _ask_all(path: Path, mapping: dict[str, str], method: str, as_json: bool, scope: dict[str, str]) -> None:
    from helpdesk.transfer import backlog
    from helpdesk.transfer.spreadsheets import write_csv

    tickets, failed = backlog.tickets(path, mapping), []

    def answered(progress: Callable[[str, int, int], None]) -> Iterator[backlog.Answered]:
        for done, one in enumerate(open_desk().ask_all(tickets, method, **scope), 1):
            progress("Answering", done, len(tickets))
            if one.error:
                failed.append(one.id)
            yield one

    with progress_bar() as progress:
        if as_json:
            sys.stdout.writelines(
                json.dumps(one.to_json(), ensure_ascii=False) + "\n" for one in answered(progress)
            )
        else:
            write_csv(sys.stdout, backlog.COLUMNS, (one.cells() for one in answered(progress)))
    if failed:
        raise click.ClickException(
            f"{len(failed):,} of {len(tickets):,} tickets could not be asked; see their `error`."
        )


def _as_text(answer: Answer) -> str:
    blocks = (
        ["There may be no fix for that. These cases are related."]
        if answer.doubtful and answer.groups
        else []
    )
    if answer.language and not answer.translated:
        blocks.append("This base is searched in English. For other languages, install the extra `languages`.")
    for number, group in enumerate(answer.groups, 1):
        lines = [click.style(f"{number}. {group.label}", bold=True) + _marks(group.speaker)]
        for passage in group.summary:
            cited = f"{passage.text} [{group.cases[passage.document].source_id}]"
            lines.append(textwrap.indent(cited, "   > "))
        lines += [f"   - {case.source_id}: {case.headline}{_marks(case)}" for case in group.cases]
        blocks.append("\n".join(lines))
    if answer.choices:
        blocks.append(
            f"To narrow it, name the {answer.choices[0].kind}: {', '.join(one.label for one in answer.choices)}."
        )
    return "\n\n".join(blocks) or "No published case matches that. Try other words."


def _marks(case: Case) -> str:
    return " (the team's answer)" * case.approved + " (agents only)" * (case.audience is Audience.AGENTS)


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--question", help="Prefer passages that answer this.")
@click.option("--words", type=click.IntRange(1), help="At most this many words, such as 50, 100, 200 or 400.")
@click.option("--sentences", type=click.IntRange(1), help="At most this many sentences.")
@click.option("--method", type=MethodChoice("SUMMARIZING_TEXTS"), default=DEFAULT_METHOD, show_default=True)
@json_option
def summarize(
    files: tuple[Path, ...],
    question: str | None,
    words: int | None,
    sentences: int | None,
    method: str,
    as_json: bool,
) -> None:
    """Summarize text FILES by quoting them."""
    from helpdesk.search import texts
    from helpdesk.transfer.readers.decoding import read_text

    if words and sentences:
        raise click.UsageError("Give --words or --sentences, not both.")
    passages = texts.summarize(
        [read_text(file, texts.MAX_CHARACTERS) for file in files], question, sentences, words, method
    )
    if as_json:
        print_json(
            [{"text": p.text, "file": files[p.document], "start": p.start, "end": p.end} for p in passages]
        )
    elif passages:
        click.echo("\n\n".join(f"{passage.text} [{files[passage.document]}]" for passage in passages))
    else:
        say("Nothing to quote: the files are empty, or no passage fits the limit.")


COMMANDS = (ask, summarize)
