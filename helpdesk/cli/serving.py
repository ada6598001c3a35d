"""`helpdesk demo`, `serve` and `worker`."""

import hashlib
import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import click

from helpdesk.cli.shared import open_desk, progress_bar
from helpdesk.resources import DATA

_EXAMPLES = (
    "Can I update my iPod music collection from more than one computer",
    "My phone runs out of power before lunch",
    "Nothing comes out of the printer",
    "The internet keeps cutting out",
    "Callers can hear me but I can't hear them",
)
_host = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
_port = click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)


@click.command()
@_host
@_port
@click.option("--processes", type=click.IntRange(1, 64), help="Default: 2 on a machine with several cores.")
@click.pass_context
def serve(context: click.Context, host: str, port: int, processes: int | None) -> None:
    """Serve your case base."""
    processes = (processes or min(2, os.cpu_count() or 1)) if os.name == "posix" else 1
    if processes > 1:  # the metrics library has to know before it is imported
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = context.with_resource(tempfile.TemporaryDirectory())
    from helpdesk.web import server

    server.serve(open_desk(create=True), host, port, click.echo, processes=processes)


@click.command()
@_host
@_port
@click.pass_context
def demo(context: click.Context, host: str, port: int) -> None:
    """Serve the model-written sample cases, apart from your own."""
    from helpdesk.desk import Helpdesk
    from helpdesk.settings import Settings
    from helpdesk.web import server

    settings, files = (
        Settings.from_environment(),
        [DATA / "sample-cases.jsonl", DATA / "sample-answers.jsonl"],
    )
    edition = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]
    home = (context.obj or settings.home) / f"demo-{edition}"
    with Helpdesk(home, replace(settings, database_url="")) as desk:
        if sum(job.state == "done" for job in desk.imports.newest()) < len(files):
            with progress_bar() as progress:
                for file in files:
                    desk.import_file(file, publish=True, reviewed=True, progress=progress)
            for fix in desk.common_fixes.described(desk.common_fixes.every()):
                if fix.statement.approved:
                    desk.common_fixes.draft(fix.statement.id, "demo")
        server.serve(desk, host, port, click.echo, _EXAMPLES)


@click.command()
@click.option("--until-idle", is_flag=True, help="Stop when nothing is waiting.")
def worker(until_idle: bool) -> None:
    """Carry out queued imports and analyses. `serve` starts one of these when it needs to."""
    from helpdesk.desk import TIDY_SECONDS
    from helpdesk.processes import lower_priority

    lower_priority()
    desk = open_desk(create=True)
    tidied = time.monotonic()
    while (worked := desk.imports.work()) or not until_idle:
        time.sleep(0 if worked else 1)
        desk.outbox.send_due()
        if time.monotonic() - tidied > TIDY_SECONDS:
            desk.tidy()
            tidied = time.monotonic()


COMMANDS = (demo, serve, worker)
