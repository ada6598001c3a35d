"""Who may see a case. The store, every index and every page ask here."""

import re
from datetime import UTC, date, datetime
from typing import Any

from helpdesk.cases import Case, Status
from helpdesk.fields import Audience

# Stack Exchange, whose licence asks for the link, and the articles of Zendesk's and Freshdesk's help centres.
_PUBLIC_SITES = re.compile(
    r"https://(?:(?:[\w-]+\.)*(?:stackexchange|stackoverflow|superuser|serverfault|askubuntu|mathoverflow)\.(?:com|net)/"
    r"|[^/]+/(?:hc/[\w-]+|support/solutions)/articles/\d)"
)


def today() -> date:
    """In UTC, so that all machines agree on when a case expires."""
    return datetime.now(UTC).date()


def is_shown(case: Any, audience: Audience, day: Any = None) -> Any:
    """Whether an answer for this audience may show it.

    Given a `Case`, it returns a bool. Given the columns of the cases table, it returns the same rule as SQL.
    So join any further condition with `&`, and not with `and`.
    """
    return (
        (case.status == Status.PUBLISHED)
        & ((case.audience == Audience.EVERYONE) | (case.audience == audience))
        & (case.last_day >= (today() if day is None else day))
        & (case.replaced_by == None)  # noqa: E711 - `is` cannot become SQL
    )


def is_public(case: Case) -> bool:
    """Whether customers may see it."""
    return is_shown(case, Audience.EVERYONE)


def why_hidden(case: Case) -> str:
    """Why customers do not find it, in a word or two. Empty if they do."""
    reasons = {
        str(case.status): case.status is not Status.PUBLISHED,
        "replaced": case.replaced_by is not None,
        "expired": case.last_day < today(),
        "agents only": case.audience == Audience.AGENTS,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def public_link(case: Case, prefixes: str) -> str:
    """The link to its original, if that is known to be open to customers. `prefixes` are the team's, with commas."""
    own = tuple(f"{prefix.strip().rstrip('/')}/" for prefix in prefixes.split(",") if prefix.strip())
    return case.url if f"{case.url}/".startswith(own) or _PUBLIC_SITES.match(case.url) else ""
