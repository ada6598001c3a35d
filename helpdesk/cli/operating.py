"""`helpdesk backup`, `restore`, `move-to-postgres`, `reindex` and `tokens`."""

import tempfile
from pathlib import Path

import click

from helpdesk.cli.shared import json_option, open_desk, print_records, progress_bar, refuse_to_replace, say
from helpdesk.errors import DamagedDatabase


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, force: bool) -> None:
    """Write the whole base to FILE. It is consistent even while serving."""
    refuse_to_replace(file, force)
    open_desk().back_up(file)
    say(f"Wrote {file}. It holds private data, so keep it as safe as the base.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace a base that is in use or damaged. A copy of it is kept.")
def restore(file: Path, force: bool) -> None:
    """Make the backup in FILE the base."""
    from helpdesk.transfer import backup

    try:
        desk = open_desk(create=True)
    except DamagedDatabase as error:
        if not force:
            raise click.ClickException(
                f"{error} To set it aside and restore all the same, add --force."
            ) from error
        with tempfile.TemporaryDirectory() as scratch:
            backup.open_copy(file, Path(scratch)).close()  # nothing is moved for the sake of a bad backup
        backup.set_aside(error.home)
        desk = open_desk(create=True)
    saved = desk.restore(file, replace=force)
    say("Restored." + (f" The base that it replaced is in {saved}." if saved else ""))


@click.command("move-to-postgres")
def move_to_postgres() -> None:
    """Copy the home's SQLite base, whole, to HELPDESK_DATABASE_URL."""
    desk = open_desk(create=True)
    desk.move_here_from_sqlite()
    say(f"Moved {sum(desk.counts().values()):,} cases. The SQLite file is left as it was.")


@click.command()
def reindex() -> None:
    """Analyse and index every case again. Search stays up meanwhile."""
    with progress_bar() as progress:
        open_desk().reindex(progress)


@click.group()
def tokens() -> None:
    """Manage the API's tokens."""


@tokens.command()
@click.argument("name")
def add(name: str) -> None:
    """Make a token, and print it this once."""
    click.echo(open_desk(create=True).integrations.add_token(name))


@tokens.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the tokens' names."""
    print_records(
        open_desk().integrations.tokens(), as_json, lambda token: f"{token.name}\t{token.at:%Y-%m-%d}"
    )


@tokens.command()
@click.argument("name")
def revoke(name: str) -> None:
    """End a token, at once."""
    open_desk().integrations.revoke_token(name)


COMMANDS = (backup, restore, move_to_postgres, reindex, tokens)
