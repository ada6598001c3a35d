"""What other systems may do: API tokens, and the sites on which the widget works."""

import re
import secrets
from collections.abc import Iterable

from helpdesk.accounts.users import checked_name, digest
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, NotFound
from helpdesk.store import metadata, tokens
from helpdesk.store.tokens import Token
from helpdesk.text.cleaning import clean

_ORIGINS = "widget origins"
_ORIGIN = re.compile(r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)(?:/.*)?")


class Integrations:
    def __init__(self, context: Context) -> None:
        self._database = context.database

    def tokens(self) -> list[Token]:
        with self._database.read() as connection:
            return tokens.every(connection)

    def add_token(self, name: str) -> str:
        """Returns the token. It cannot be read again."""
        name, token = checked_name(name), "hd_" + secrets.token_urlsafe(32)
        with self._database.write() as connection:
            if any(known.name == name for known in tokens.every(connection)):
                raise InvalidInput(f"There is a token named {name} already.", "name")
            tokens.add(connection, name, digest(token))
        return token

    def revoke_token(self, name: str) -> None:
        with self._database.write() as connection:
            if not tokens.remove(connection, clean(name).lower()):
                raise NotFound(f"There is no token named {name}.")

    def token_name(self, token: str) -> str | None:
        with self._database.read() as connection:
            return tokens.name_of(connection, digest(token))

    def origins(self) -> list[str]:
        with self._database.read() as connection:
            return metadata.get(connection, _ORIGINS).split()

    def set_origins(self, addresses: Iterable[str]) -> None:
        origins = []
        for address in addresses:
            if not (match := _ORIGIN.fullmatch(address.lower())):
                raise InvalidInput(
                    f"{address[:80]!r} is not an address like https://www.example.com.", "origins"
                )
            # Browsers send it without the default port.
            origins.append(re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", match[1]))
        with self._database.write() as connection:
            metadata.put(connection, _ORIGINS, " ".join(dict.fromkeys(origins)))
