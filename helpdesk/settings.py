"""Settings. Each field is read from the variable HELPDESK_<FIELD>."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

import platformdirs

from helpdesk.errors import InvalidInput

_SWITCH = {"1": True, "true": True, "yes": True, "on": True}
_SWITCH |= {"0": False, "false": False, "no": False, "off": False}
_READERS: dict[Any, tuple[Callable[[str], Any], str]] = {
    bool: (lambda text: _SWITCH[text.lower()], "true or false"),
    int: (int, "a whole number"),
    float: (float, "a number"),
    str: (str, "text"),
    Path: (lambda text: Path(text).expanduser(), "a path"),
}


@dataclass(frozen=True)
class Settings:
    home: Path = field(default_factory=lambda: platformdirs.user_data_path("helpdesk"))
    models: Path = field(default_factory=lambda: platformdirs.user_cache_path("helpdesk") / "models")
    encoder: str = "Xenova/all-MiniLM-L6-v2"
    offline: bool = False
    database_url: str = field(default="", repr=False)
    require_sign_in: bool = False
    ticket_url: str = ""
    team_contacts: str = ""
    keep_questions_days: int = 90
    review_after_days: int = 730
    name: str = "Helpdesk"
    logo: str = ""
    accent: str = "#1f5bc0"
    prefix: str = ""
    proxies: int = 0
    rate_limit: int = 1_200
    keyword_seconds: float = 5
    log_requests: bool = True

    def __post_init__(self) -> None:
        for setting in fields(self):
            if setting.type in (int, float) and not 0 <= getattr(self, setting.name) <= 100_000:
                raise InvalidInput(f"HELPDESK_{setting.name.upper()} must be between 0 and 100,000.")
        if self.ticket_url and not self.ticket_url.startswith(("https://", "http://", "mailto:")):
            raise InvalidInput("HELPDESK_TICKET_URL must start with https://, http:// or mailto:.")
        if self.database_url and not re.match(r"postgres(?:ql)?(?:\+psycopg)?://", self.database_url):
            raise InvalidInput(
                "HELPDESK_DATABASE_URL must start with postgresql://. Leave it unset for SQLite."
            )
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.accent):
            raise InvalidInput("HELPDESK_ACCENT must be a colour such as #1f5bc0.")
        if not re.fullmatch(r"(?:/[\w.~-]+)*", self.prefix):
            raise InvalidInput("HELPDESK_PREFIX must be a path such as /help, without a slash at its end.")
        if self.logo_file and not self.logo_file.is_file():
            raise InvalidInput(f"HELPDESK_LOGO names {self.logo}, which is not a file.")

    @property
    def logo_file(self) -> Path | None:
        return Path(self.logo).expanduser().absolute() if self.logo else None

    @property
    def team(self) -> frozenset[str]:
        return frozenset(filter(None, (contact.strip().lower() for contact in self.team_contacts.split(","))))

    def as_environment(self) -> dict[str, str]:
        return {
            f"HELPDESK_{setting.name.upper()}": str(getattr(self, setting.name)) for setting in fields(self)
        }

    def for_scratch_base(self) -> Self:
        """Only the settings of the models, for a base that must stay apart from the team's own."""
        return type(self)(models=self.models, encoder=self.encoder, offline=self.offline)

    @classmethod
    def from_environment(cls) -> Self:
        values = {}
        for setting in fields(cls):
            name = f"HELPDESK_{setting.name.upper()}"
            if text := os.environ.get(name, "").strip():
                read, expected = _READERS[setting.type]
                try:
                    values[setting.name] = read(text)
                except (KeyError, ValueError):
                    raise InvalidInput(f"{name} must be {expected}, not {text!r}.", name) from None
        return cls(**values)
