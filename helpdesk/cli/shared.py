"""What commands have in common: the open base, JSON output and the progress bar."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from helpdesk.fields import Audience

if TYPE_CHECKING:
    from helpdesk.desk import Helpdesk
    from helpdesk.progress import Progress

_Record = TypeVar("_Record", bound=NamedTuple)

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def audience_option(help_text: str) -> Callable[[Any], Any]:
    names = [audience.value for audience in Audience]
    return click.option(
        "--audience", type=click.Choice(names), default=names[0], show_default=True, help=help_text
    )


class MethodChoice(click.Choice[str]):
    """The names in one of the tables of `search.methods`, which is too slow to import for `helpdesk --help`."""

    case_sensitive = True

    def __init__(self, table: str) -> None:
        self._table = table

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from helpdesk.search import methods

        return tuple(getattr(methods, self._table))


def _mapping(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter('write it as FIELD=COLUMN, such as "answer=What we did".')
    return {field.strip().lower(): column for field, _, column in (pair.partition("=") for pair in pairs)}


mapping_option = click.option(
    "--map",
    "mapping",
    multiple=True,
    callback=_mapping,
    metavar="FIELD=COLUMN",
    help="Name a field's column.",
)


def refuse_to_replace(file: Path, force: bool) -> None:
    if file.exists() and not force:
        raise click.ClickException(f"{file} exists. Choose another name, or replace it with --force.")


def open_desk(create: bool = False) -> Helpdesk:
    """The base of `--home`, closed when the command ends. A mistyped home must not pass for an empty base."""
    from helpdesk.desk import Helpdesk

    context = click.get_current_context()
    return context.with_resource(Helpdesk(context.obj, create=create))


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2, default=str))


def print_records(records: Iterable[_Record], as_json: bool, line: Callable[[_Record], str]) -> None:
    if as_json:
        print_json([record._asdict() for record in records])
    else:
        for record in records:
            click.echo(line(record))


def say(message: str) -> None:
    """For people, not for pipes."""
    click.echo(message, err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and otherwise one line for each stage. Both go to stderr."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    stages: dict[str, progress.TaskID] = {}
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:

        def advance(stage: str, done: int, total: int | None) -> None:
            if stage not in stages:
                for earlier in stages.values():
                    bar.update(earlier, visible=False)
                stages[stage] = bar.add_task(stage, total=total)
                if not console.is_terminal:
                    say(f"{stage}...")
            bar.update(stages[stage], completed=done, total=total)

        yield advance
