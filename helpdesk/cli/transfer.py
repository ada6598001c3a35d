"""`helpdesk import`, `undo-import` and `export`."""

from pathlib import Path

import click

from helpdesk.cli.shared import (
    json_option,
    mapping_option,
    open_desk,
    print_json,
    progress_bar,
    refuse_to_replace,
    say,
)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--publish", is_flag=True, help="Show the cases to customers. Without it they are drafts.")
@mapping_option
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2024.")
@click.option("--site", default="", help="The host that a Stack Exchange dump came from, for its links.")
@click.option(
    "--accept", multiple=True, metavar="VALUE", help="A status or visibility that means solved and public."
)
@click.option("--dry-run", is_flag=True, help="Report what would happen, and change nothing.")
@json_option
def import_(
    file: Path,
    publish: bool,
    mapping: dict[str, str],
    dates: str | None,
    site: str,
    accept: tuple[str, ...],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Add or update the cases of FILE, which may also be a folder or an archive."""
    day_first = None if dates is None else dates == "day-first"
    with progress_bar() as progress:
        report = open_desk().import_file(
            file,
            publish,
            dry_run=dry_run,
            mapping=mapping,
            day_first=day_first,
            site=site,
            accept=accept,
            progress=progress,
        )
    if as_json:
        print_json(report.to_json())
    else:
        click.echo(report)
    if report.added or report.updated:
        say(
            f"To take this import back: helpdesk undo-import {report.id}"
            if report.id
            else "Nothing was changed."
        )
    if report.failed and report.failed + report.skipped == report.read:
        raise click.ClickException("No row could be imported.")


@click.command("undo-import")
@click.argument("number", type=int)
def undo_import(number: int) -> None:
    """Take back the import with this NUMBER. What agents have changed since is kept."""
    click.echo(open_desk().imports.undo(number, "command line"))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(file: Path, force: bool) -> None:
    """Write the cases to FILE: .jsonl loses nothing; .csv and .xlsx are for spreadsheets."""
    refuse_to_replace(file, force)
    say(f"Wrote {open_desk().export(file):,} cases to {file}. It holds drafts and internal notes too.")


COMMANDS = (import_, undo_import, export)
