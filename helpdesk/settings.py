"""Settings. Each field is read from the variable HELPDESK_<FIELD>."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

import platformdirs
from pydantic import AfterValidator, TypeAdapter, ValidationError

from helpdesk.errors import InvalidInput

_PARSING = {
    "bool_parsing": "be true or false",
    "int_parsing": "be a whole number",
    "float_parsing": "be a number",
}


def _requirement(requirement: str, holds: Callable[[Any], bool]) -> AfterValidator:
    def check(value: Any) -> Any:
        if not holds(value):
            raise ValueError(requirement)
        return value

    return AfterValidator(check)


def _matching(pattern: str, requirement: str) -> AfterValidator:
    return _requirement(requirement, lambda text: re.fullmatch(pattern, text) is not None)


_Path = Annotated[Path, AfterValidator(Path.expanduser)]
_File = Annotated[_Path, AfterValidator(Path.absolute), _requirement("name a file", Path.is_file)]
_RANGE = _requirement("be between 0 and 100,000", lambda number: 0 <= number <= 100_000)
_Count = Annotated[int, _RANGE]
_DatabaseUrl = Annotated[
    str, _matching(r"|postgres(ql)?(\+psycopg)?://.*", "start with postgresql://. Leave it unset for SQLite")
]
_Link = Annotated[str, _matching(r"|(https?://|mailto:).*", "start with https://, http:// or mailto:")]
_Colour = Annotated[str, _matching(r"#[0-9a-fA-F]{6}", "be a colour such as #1f5bc0")]
_Prefix = Annotated[str, _matching(r"(/[\w.~-]+)*", "be a path such as /help, without a slash at its end")]


@dataclass(frozen=True)
class Settings:
    home: _Path = field(default_factory=lambda: platformdirs.user_data_path("helpdesk"))
    models: _Path = field(default_factory=lambda: platformdirs.user_cache_path("helpdesk") / "models")
    encoder: str = "Xenova/all-MiniLM-L6-v2"
    offline: bool = False
    database_url: _DatabaseUrl = field(default="", repr=False)
    require_sign_in: bool = False
    ticket_url: _Link = ""
    public_links: str = ""
    team_contacts: str = ""
    keep_questions_days: _Count = 90
    review_after_days: _Count = 730
    name: str = "Helpdesk"
    logo: _File | None = None
    accent: _Colour = "#1f5bc0"
    prefix: _Prefix = ""
    proxies: _Count = 0
    rate_limit: _Count = 1_200
    keyword_seconds: Annotated[float, _RANGE] = 5
    log_requests: bool = True

    def __post_init__(self) -> None:
        """Checks each value, and reads it if it is given as text."""
        for setting in fields(self):
            given, name = getattr(self, setting.name), _variable(setting.name)
            try:
                object.__setattr__(self, setting.name, _reader(setting.name).validate_python(given))
            except ValidationError as error:
                fault = error.errors()[0]
                requirement = _PARSING.get(fault["type"]) or fault.get("ctx", {}).get("error", "be text")
                shown = f" It is {str(given)!r}." if setting.repr else ""  # but never a password
                raise InvalidInput(f"{name} must {requirement}.{shown}", name) from None

    @property
    def team(self) -> frozenset[str]:
        return frozenset(filter(None, (contact.strip().lower() for contact in self.team_contacts.split(","))))

    def for_scratch_base(self) -> Self:
        """Only the settings of the models, for a base that must stay apart from the team's own."""
        return type(self)(models=self.models, encoder=self.encoder, offline=self.offline)

    def as_environment(self) -> dict[str, str]:
        values = {_variable(setting.name): getattr(self, setting.name) for setting in fields(self)}
        return {name: "" if value is None else str(value) for name, value in values.items()}

    @classmethod
    def from_environment(cls) -> Self:
        """An empty variable counts as unset."""
        texts = {setting.name: os.environ.get(_variable(setting.name), "").strip() for setting in fields(cls)}
        given: dict[str, Any] = {name: text for name, text in texts.items() if text}
        return cls(**given)


@cache
def _reader(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(Settings.__annotations__[name])


def _variable(name: str) -> str:
    return f"HELPDESK_{name.upper()}"
