"""`helpdesk models` and `helpdesk wordnet`."""

from pathlib import Path

import click


@click.command()
def models() -> None:
    """Download the language models, check them, and print their folder."""
    from helpdesk.settings import Settings
    from helpdesk.text.models import Models

    settings = Settings.from_environment()
    Models(settings).load()
    Models(settings).prepare_for_other_languages()
    click.echo(settings.models)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("table", type=click.Path(dir_okay=False, path_type=Path))
def wordnet(folder: Path, table: Path) -> None:
    """Write the relations of the WordNet in FOLDER to TABLE."""
    from importlib.util import find_spec

    from helpdesk.text.english.wordnet_builder import write_table

    if not find_spec("nltk"):
        raise click.ClickException('This needs NLTK: in the checkout, run pip install ".[wordnet]".')
    click.echo(f"Wrote {write_table(folder, table):,} lemmas to {table}.")


COMMANDS = (models, wordnet)
