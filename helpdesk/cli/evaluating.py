"""`helpdesk evaluate`."""

import tempfile
from dataclasses import asdict
from pathlib import Path

import click

from helpdesk.cli.shared import MethodChoice, json_option, open_desk, print_json, progress_bar


@click.command()
@click.argument("test_set", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--method", "methods", type=MethodChoice("ANSWERING"), multiple=True, help="Default: all.")
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write an HTML report here."
)
@click.option(
    "--newest", default=200, show_default=True, type=click.IntRange(1), help="How many cases a replay asks."
)
@json_option
@click.pass_context
def evaluate(
    context: click.Context,
    test_set: Path | None,
    methods: tuple[str, ...],
    report: Path | None,
    newest: int,
    as_json: bool,
) -> None:
    """Compare the methods, on your own base or on questions with known right cases.

    Without TEST_SET, your newest cases' questions are asked of the older cases. It reports how often a
    card resembles the reply that really solved it.

    TEST_SET is a BEIR-layout folder, which is loaded into a temporary base, or a table with the
    columns "question" and "cases" (their ids), which is asked of your own base.
    """
    from helpdesk.desk import Helpdesk
    from helpdesk.evaluation import measures, questions
    from helpdesk.evaluation.report import as_html, as_text
    from helpdesk.search.methods import ANSWERING
    from helpdesk.settings import Settings

    if test_set is None:
        if report:
            raise click.UsageError("--report needs a TEST_SET.")
        _replay(methods or tuple(ANSWERING), newest, as_json)
        return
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


def _replay(methods: tuple[str, ...], newest: int, as_json: bool) -> None:
    from helpdesk.evaluation import replay

    desk = open_desk()
    cases = replay.newest(desk, newest)
    with progress_bar() as progress:
        results = [replay.replayed(desk, cases, method, progress) for method in methods]
    if as_json:
        print_json([asdict(result) for result in results])
    else:
        click.echo(replay.as_text(results))


COMMANDS = (evaluate,)
