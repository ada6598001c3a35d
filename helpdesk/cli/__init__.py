"""The `helpdesk` command. Heavy imports wait inside each command, so that `--help` is quick."""

import io
import os
import signal
import sys
from pathlib import Path
from typing import Any

import click

from helpdesk.cli import asking, evaluating, models, operating, serving, transfer, users
from helpdesk.errors import HelpdeskError, UnknownColumns


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UnknownColumns as error:
            hint = 'For example: --map "title=Headline" --map "answer=What we did".'
            raise click.ClickException(f"{error} {hint}") from error
        except HelpdeskError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly, as after `| head`
        except OSError as error:
            raise click.ClickException(
                f"{error.strerror or error}: {error.filename or 'while writing'}."
            ) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home", type=click.Path(path_type=Path), help="The folder of the case base. [env: HELPDESK_HOME]"
)
@click.version_option(package_name="helpdesk")
@click.pass_context
def commands(context: click.Context, home: Path | None) -> None:
    """Past solved cases, found by meaning, grouped by cause and summarized."""
    context.obj = home


for module in (serving, transfer, asking, evaluating, users, operating, models):
    for command in module.COMMANDS:
        commands.add_command(command)


def main() -> None:
    # The matrices of one answer are so small that BLAS threads only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An orderly exit removes the scratch files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):  # cases hold any character, whatever the locale can show
        sys.stdout.reconfigure(
            encoding=sys.stdout.encoding if sys.stdout.isatty() else "utf-8", errors="replace"
        )
    sys.exit(commands(prog_name="helpdesk"))
