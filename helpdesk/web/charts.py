"""Pieces of SVG charts that are too many for a template's loop to be quick."""

from markupsafe import Markup


def heat_cells(matrix: list[list[float]]) -> Markup:
    parts = []
    for y, row in enumerate(matrix):
        parts.append(f'<text x="-.5" y="{y + 0.65}">{y + 1}</text><text x="{y + 0.5}" y="-.3">{y + 1}</text>')
        parts += [
            f'<rect x="{x}" y="{y}" width="1" height="1" opacity="{value:.2f}"/>'
            for x, value in enumerate(row)
        ]
    return Markup("".join(parts))
