"""An evaluation as a text table, and as one HTML file with charts."""

from collections.abc import Sequence

from jinja2 import Environment, FileSystemLoader

from helpdesk.evaluation.measures import Result
from helpdesk.resources import TEMPLATES


def as_text(results: Sequence[Result]) -> str:
    width = max(12, *(len(result.system) for result in results))
    lines = [f"{'':{width}}  nDCG@10    MRR  p against {results[0].system}"]
    for r in results:
        lines.append(
            f"{r.system:{width}}  {r.ndcg:7.3f}  {r.mrr:.3f}  {'' if r.p_value is None else f'{r.p_value:.2g}'}"
        )
    for name in ("precision", "recall"):
        lines += ["", f"{name + ' at':{width}}" + "".join(f"{depth:7}" for depth in range(1, 11))]
        lines += [
            f"{r.system:{width}}" + "".join(f"{value:7.3f}" for value in getattr(r, name)) for r in results
        ]
    return "\n".join(
        [
            *map(str.rstrip, lines),
            "",
            f"{results[0].questions:,} questions; p is from a paired t-test on nDCG@10.",
        ]
    )


def as_html(name: str, results: Sequence[Result]) -> str:
    templates = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    return templates.get_template("evaluation.html").render(name=name, results=results)
