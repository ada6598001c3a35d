"""`helpdesk import`, `undo-import` and `export`."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from helpdesk.cli.shared import (
    audience_option,
    json_option,
    mapping_option,
    open_desk,
    print_json,
    progress_bar,
    refuse_to_replace,
    say,
)
from helpdesk.errors import NoBase

if TYPE_CHECKING:
    from helpdesk.desk import Helpdesk


@click.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--publish", is_flag=True, help="Let the cases be found. Without it they are drafts.")
@click.option(
    "--reviewed",
    is_flag=True,
    help="The text is public or checked already: mask it, but hold nothing on mere suspicion.",
)
@click.option(
    "--source",
    default="",
    metavar="NAME",
    help="The source that the ids belong to. By default it is recognised.",
)
@audience_option("With agents, only agents can find the cases.")
@mapping_option
@click.option("--sheet", default="", metavar="NAME", help="Read only this sheet of a workbook.")
@click.option("--header-row", type=click.IntRange(1), help="The row that has a table's column names.")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2024.")
@click.option("--site", default="", help="The host that a Stack Exchange dump came from, for its links.")
@click.option(
    "--accept", multiple=True, metavar="VALUE", help="A status or visibility that means solved and public."
)
@click.option("--dry-run", is_flag=True, help="Report what would happen, and change nothing.")
@json_option
def import_(file: Path, dates: str | None, as_json: bool, **options: Any) -> None:
    """Add or update the cases of FILE, which may also be a folder or an archive."""
    day_first = None if dates is None else dates == "day-first"
    with progress_bar() as progress:
        report = (_desk_for_a_dry_run() if options["dry_run"] else open_desk(create=True)).import_file(
            file, day_first=day_first, progress=progress, **options
        )
    if as_json:
        print_json(report.to_json())
    else:
        click.echo(report)
    if report.holds.get(""):
        say("Review the drafts in the desk, or import again with --publish.")
    if report.has_unknown_marks:
        say("If such a value does mean solved and public, import again with --accept VALUE.")
    if not report.id:
        say("This was a dry run: nothing was changed.")
    elif report.added or report.updated or report.withdrawn:
        say(f"To take this import back: helpdesk undo-import {report.id}")
    if report.failed and report.failed + report.skipped == report.read:
        raise click.ClickException("No row could be imported.")


def _desk_for_a_dry_run() -> "Helpdesk":
    """Where there is no base yet, an empty one that is thrown away."""
    from helpdesk.desk import Helpdesk
    from helpdesk.settings import Settings

    try:
        return open_desk()
    except NoBase:
        context, settings = click.get_current_context(), replace(Settings.from_environment(), database_url="")
        return context.with_resource(Helpdesk(context.with_resource(tempfile.TemporaryDirectory()), settings))


@click.command("undo-import")
@click.argument("number", type=int)
def undo_import(number: int) -> None:
    """Take back the import with this NUMBER. Cases that an agent has touched since are kept."""
    click.echo(open_desk().imports.undo(number, "command line"))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(file: Path, force: bool) -> None:
    """Write the cases to FILE: .jsonl loses nothing; .csv and .xlsx are for spreadsheets."""
    refuse_to_replace(file, force)
    say(f"Wrote {open_desk().export(file):,} cases to {file}. It holds drafts and internal notes too.")


COMMANDS = (import_, undo_import, export)
