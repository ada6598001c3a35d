"""`helpdesk evaluate`."""

import tempfile
from dataclasses import asdict
from pathlib import Path

import click

from helpdesk.cli.shared import MethodChoice, json_option, open_desk, print_json, progress_bar


@click.command()
@click.argument("test_set", type=click.Path(exists=True, path_type=Path))
@click.option("--method", "methods", type=MethodChoice("ANSWERING"), multiple=True, help="Default: all.")
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write an HTML report here."
)
@json_option
@click.pass_context
def evaluate(
    context: click.Context, test_set: Path, methods: tuple[str, ...], report: Path | None, as_json: bool
) -> None:
    """Compare the methods on questions with known right cases.

    TEST_SET is a BEIR-layout folder, which is loaded into a temporary base, or a table with the
    columns "question" and "cases" (their ids), which is asked of your own base.
    """
    from helpdesk.desk import Helpdesk
    from helpdesk.evaluation import measures, questions
    from helpdesk.evaluation.report import as_html, as_text
    from helpdesk.search.methods import ANSWERING
    from helpdesk.settings import Settings

    with progress_bar() as progress:
        if test_set.is_dir():
            asked = questions.beir_questions(test_set)
            scratch = context.with_resource(tempfile.TemporaryDirectory())
            desk = context.with_resource(Helpdesk(scratch, Settings.from_environment().for_scratch_base()))
            questions.import_beir(desk, test_set, progress)
        else:
            desk = open_desk()
            asked = questions.own_questions(test_set, desk)
        runs = {method: measures.run(desk, asked, method, progress) for method in methods or ANSWERING}
    results = measures.compare(asked, runs)
    if as_json:
        print_json([asdict(result) for result in results])
    else:
        click.echo(as_text(results))
    if report:
        report.write_text(as_html(test_set.resolve().name, results), encoding="utf-8")


COMMANDS = (evaluate,)
