"""Who may come in by single sign-on, and in which role. The provider's claims have been verified by then."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from helpdesk.errors import Refused
from helpdesk.settings import Settings, listed
from helpdesk.text.cleaning import clean

_LONGEST_NAME = 100
Claims = Mapping[str, Any]


class Identity(NamedTuple):
    subject: str  # never given to another person, which an address may be
    address: str
    full_name: str
    role: str | None  # None where the settings leave roles to the admins


def needed_claims(settings: Settings) -> list[str]:
    groups = [settings.oidc_groups_claim] * bool(settings.oidc_groups)
    return ["email", "email_verified", *groups, *[settings.oidc_role_claim] * _gives_roles(settings)]


def identity(claims: Claims, settings: Settings) -> Identity:
    """Raises `Refused`, with a reason that the person can pass on to their admin."""
    address = str(claims.get("email") or "").strip().lower()
    if "@" not in address:
        raise Refused("Your sign-in provider gave no e-mail address for you.")
    if str(claims.get("email_verified", settings.oidc_trust_addresses)).lower() != "true":
        raise Refused("Your sign-in provider has not verified your e-mail address.")
    domains = {domain.lower().lstrip("@") for domain in listed(settings.oidc_domains)}
    if domains and address.rpartition("@")[2] not in domains:
        raise Refused("Your e-mail address is not of a domain that may sign in here.")
    if settings.oidc_groups and values(claims, settings.oidc_groups_claim).isdisjoint(
        listed(settings.oidc_groups)
    ):
        raise Refused("You are in none of the groups that may sign in here.")
    return Identity(
        f"{settings.oidc_issuer.rstrip('/')} {claims['sub']}",
        address,
        clean(str(claims.get("name") or ""))[:_LONGEST_NAME],
        _role(claims, settings),
    )


def values(claims: Claims, name: str) -> set[str]:
    """Of a claim that is a text or a list. A dotted name reaches into objects: `realm_access.roles`."""
    found: Any = claims
    for key in [name] if name in claims else name.split("."):
        found = found.get(key) if isinstance(found, Mapping) else None
    return {str(one) for one in (found if isinstance(found, list) else [found]) if one is not None}


def _role(claims: Claims, settings: Settings) -> str | None:
    if not _gives_roles(settings):
        return None
    own = values(claims, settings.oidc_role_claim)
    for role, names in (("admin", settings.oidc_admins), ("agent", settings.oidc_agents)):
        if not own.isdisjoint(listed(names)):
            return role
    return "reader"


def _gives_roles(settings: Settings) -> bool:
    return bool(settings.oidc_admins or settings.oidc_agents)
