"""`helpdesk import`."""

from pathlib import Path

import click

from helpdesk.cli.shared import json_option, open_desk, print_json, progress_bar


def _mapping(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter('write it as FIELD=COLUMN, such as "answer=What we did".')
    return {field.strip().lower(): column for field, _, column in (pair.partition("=") for pair in pairs)}


@click.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--publish", is_flag=True, help="Show the cases to customers. Without it they are drafts.")
@click.option(
    "--map",
    "mapping",
    multiple=True,
    callback=_mapping,
    metavar="FIELD=COLUMN",
    help="Name a field's column.",
)
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2024.")
@json_option
def import_(file: Path, publish: bool, mapping: dict[str, str], dates: str | None, as_json: bool) -> None:
    """Add or update the cases of FILE."""
    day_first = None if dates is None else dates == "day-first"
    with progress_bar() as progress:
        report = open_desk().import_file(
            file, publish, mapping=mapping, day_first=day_first, progress=progress
        )
    if as_json:
        print_json(report.to_json())
    else:
        click.echo(report)
    if report.failed and report.failed + report.skipped == report.read:
        raise click.ClickException("No row could be imported.")


COMMANDS = (import_,)
