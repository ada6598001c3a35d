"""Who may see a case. The store, every index and every page ask here."""

import re
from typing import Any

from helpdesk.cases import Case, Status

# Stack Exchange, whose licence asks for the link, and the articles of Zendesk's and Freshdesk's help centres.
_PUBLIC_SITES = re.compile(
    r"https://(?:(?:[\w-]+\.)*(?:stackexchange|stackoverflow|superuser|serverfault|askubuntu|mathoverflow)\.(?:com|net)/"
    r"|[^/]+/(?:hc/[\w-]+|support/solutions)/articles/\d)"
)


def is_public(case: Any) -> Any:
    """Whether customers may see it.

    Given a `Case`, it returns a bool. Given the columns of the cases table, it returns the same rule as SQL.
    So join any further condition with `&`, and not with `and`.
    """
    return case.status == Status.PUBLISHED


def public_link(case: Case, prefixes: str) -> str:
    """The link to its original, if that is known to be open to customers. `prefixes` are the team's, with commas."""
    own = tuple(f"{prefix.strip().rstrip('/')}/" for prefix in prefixes.split(",") if prefix.strip())
    return case.url if f"{case.url}/".startswith(own) or _PUBLIC_SITES.match(case.url) else ""
