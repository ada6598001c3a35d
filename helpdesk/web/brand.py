"""The team's logo and accent colour."""

import io
from contextlib import suppress

from flask import Blueprint, send_file, url_for
from werkzeug.wrappers import Response

from helpdesk import pictures
from helpdesk.errors import StorageError
from helpdesk.resources import TEMPLATES
from helpdesk.web.current import desk, settings

pages = Blueprint("brand", __name__)

_HOUR = 3_600
_READABLE = 5.4  # against plain white or the dark cards, which leaves WCAG's 4.5 on the tinted backgrounds
_WHITE, _DARK = (255, 255, 255), (29, 33, 40)

Colour = tuple[int, ...]


@pages.app_template_global()
def logo_address() -> str:
    """Browsers keep the logo for an hour, so a new one needs a new address."""
    with suppress(StorageError):
        return url_for("brand.logo", v=desk().site.logo_version() or None)
    return url_for("brand.logo")


@pages.get("/logo")
def logo() -> Response:
    if not desk().settings.logo and (data := desk().site.logo()):
        return send_file(io.BytesIO(data), pictures.media_type(data), max_age=_HOUR)
    return send_file(desk().settings.logo or TEMPLATES / "static" / "icon.svg", max_age=_HOUR)


@pages.get("/brand.css")
def colours() -> Response:
    accent = tuple(bytes.fromhex(settings().accent[1:]))
    light, dark = _readable(accent, _WHITE, toward=0), _readable(accent, _DARK, toward=255)
    css = f":root {{ --accent-light: #{bytes(light).hex()}; --accent-dark: #{bytes(dark).hex()}; }}"
    return Response(css, mimetype="text/css", headers={"Cache-Control": f"max-age={_HOUR}"})


def _readable(colour: Colour, background: Colour, toward: int) -> Colour:
    """The colour, darkened or lightened just as far as links in it need."""
    shades = (tuple(round(part + (toward - part) * step / 50) for part in colour) for step in range(51))
    return next(shade for shade in shades if _contrast(shade, background) >= _READABLE)


def _contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    linear = (part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
