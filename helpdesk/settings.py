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
_WebAddress = Annotated[
    str, _matching(r"|https?://[^\s/?#@]+(/\S*)?", "be an address that starts with https:// or http://")
]
_Address = Annotated[str, _matching(r"|[\w.+'-]+@[\w.-]+", "be one e-mail address")]
_Line = Annotated[str, _matching(r".{0,200}", "be one line of up to 200 characters")]
_Issuer = Annotated[
    str,
    _matching(r"|https://\S+|http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/\S*)?", "start with https://"),
]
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
    password_sign_in: bool = True
    oidc_issuer: _Issuer = ""
    oidc_client_id: str = ""
    oidc_client_secret: str = field(default="", repr=False)
    oidc_scopes: str = "openid email profile"
    oidc_domains: str = ""
    oidc_groups: str = ""
    oidc_groups_claim: str = "groups"
    oidc_role_claim: str = "groups"
    oidc_admins: str = ""
    oidc_agents: str = ""
    oidc_trust_addresses: bool = False
    ticket_url: _Link = ""
    contact_address: _Address = ""
    handoff_address: _Address = ""
    smtp_host: Annotated[str, _matching(r"[\w.:-]*", "be a host's name, such as smtp.example.com")] = ""
    smtp_port: Annotated[int, _requirement("be between 1 and 65,535", lambda port: 0 < port < 2**16)] = 587
    smtp_tls: bool = True
    smtp_user: _Line = ""
    smtp_password: str = field(default="", repr=False)
    smtp_sender: _Address = ""
    webhook_url: _WebAddress = ""
    webhook_secret: str = field(default="", repr=False)
    credentials_key: str = field(default="", repr=False)
    url: _WebAddress = ""
    show_compare: bool = True
    offer_to_search_engines: Annotated[str, _matching("approved|all|none", "be approved, all or none")] = (
        "approved"
    )
    public_links: str = ""
    team_contacts: str = ""
    keep_questions_days: _Count = 90
    review_after_days: _Count = 730
    name: _Line = "Helpdesk"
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
        self._check_sign_in()

    def _check_sign_in(self) -> None:
        if self.oidc_issuer and not self.oidc_client_id:
            raise InvalidInput("HELPDESK_OIDC_ISSUER needs HELPDESK_OIDC_CLIENT_ID too.")
        if self.oidc_issuer and not listed(f"{self.oidc_domains},{self.oidc_groups}"):
            raise InvalidInput(
                "Set HELPDESK_OIDC_DOMAINS or HELPDESK_OIDC_GROUPS, or all of the provider's users could sign in."
            )
        if not self.password_sign_in and not self.oidc_issuer:
            raise InvalidInput(
                "With HELPDESK_PASSWORD_SIGN_IN off, set HELPDESK_OIDC_ISSUER, or nobody could sign in."
            )

    @property
    def team(self) -> frozenset[str]:
        return frozenset(listed(self.team_contacts.lower()))

    def for_scratch_base(self) -> Self:
        """Only the settings of the models, for a base that must stay apart from the team's own."""
        return type(self)(models=self.models, encoder=self.encoder, offline=self.offline)

    def is_given(self, name: str) -> bool:
        """By its variable or by the program, and not left at its default. The desk cannot change such a setting."""
        is_default = hasattr(Settings, name) and getattr(self, name) == getattr(Settings, name)
        return not is_default or bool(os.environ.get(_variable(name), "").strip())

    def as_environment(self) -> dict[str, str]:
        return {
            _variable(setting.name): _as_text(getattr(self, setting.name))
            if self.is_given(setting.name)
            else ""
            for setting in fields(self)
        }

    @classmethod
    def from_environment(cls) -> Self:
        """An empty variable counts as unset."""
        texts = {setting.name: os.environ.get(_variable(setting.name), "").strip() for setting in fields(cls)}
        given: dict[str, Any] = {name: text for name, text in texts.items() if text}
        return cls(**given)


def listed(text: str) -> list[str]:
    """The items of a setting that has commas between them."""
    return [item.strip() for item in text.split(",") if item.strip()]


@cache
def _reader(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(Settings.__annotations__[name])


def _as_text(value: object) -> str:
    return "" if value is None else str(value)


def _variable(name: str) -> str:
    return f"HELPDESK_{name.upper()}"
