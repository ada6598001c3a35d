"""The folders that ship with the product: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
MIGRATIONS = _ROOT / "migrations"
TEMPLATES = _ROOT / "templates"
TRANSLATIONS = _ROOT / "translations"
