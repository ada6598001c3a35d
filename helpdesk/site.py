"""The settings that an admin can change in the desk. They are kept in the base, and an environment variable wins."""

import base64
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from helpdesk import pictures
from helpdesk.context import Context
from helpdesk.errors import InvalidInput
from helpdesk.imported import digest
from helpdesk.settings import Settings
from helpdesk.store import metadata
from helpdesk.store.credentials import Credentials

# Each with its name on the page.
EDITABLE = {
    "name": "Name",
    "accent": "Colour",
    "url": "Address of this help centre",
    "show_compare": "Compare tab",
    "offer_to_search_engines": "Search engines may list",
    "contact_address": "E-mail address to show",
    "ticket_url": "Link to your ticket form",
    "handoff_address": "Send questions to",
    "smtp_host": "Mail server",
    "smtp_port": "Port",
    "smtp_tls": "Encryption",
    "smtp_user": "User",
    "smtp_password": "Password",
    "smtp_sender": "Send them from",
    "webhook_url": "Webhook address",
    "webhook_secret": "Signing secret",
}
SECRETS = ("smtp_password", "webhook_secret")
_VALUES, _LOGO, _DONE = "site settings", "site logo", "done: "
_LOGO_SIDE = 512  # pixels


class Site:
    def __init__(self, context: Context) -> None:
        self._given, self._database = context.settings, context.database
        self._credentials = Credentials(context.home, context.settings.credentials_key)
        self._last = ("", self._given)

    def settings(self) -> Settings:
        """As they stand now, for every process."""
        with self._database.read() as connection:
            stored, (known, settings) = metadata.get(connection, _VALUES), self._last
        if stored != known:
            values = json.loads(stored or "{}")
            opened = {name: self._credentials.opened(values[name]) for name in SECRETS if values.get(name)}
            settings = self._with(values | opened)
            self._last = (stored, settings)
        return settings

    def change(self, given: Mapping[str, str]) -> None:
        """An empty value returns to its default, but an empty secret stays as it is."""
        before = self.settings()
        values = {name: given[name].strip() for name in EDITABLE if name in given}
        # A password goes to no other server than the one that it was given for.
        is_moved = values.get("smtp_host", before.smtp_host) != before.smtp_host
        kept = {
            "smtp_password": "" if is_moved else before.smtp_password,
            "webhook_secret": before.webhook_secret,
        }
        values |= {name: values.get(name) or kept[name] for name in SECRETS if not self._given.is_given(name)}
        with self._database.write() as connection:
            values = json.loads(metadata.get(connection, _VALUES) or "{}") | values
            values = {name: text for name, text in values.items() if text}
            _check_handoff(self._with(values))
            sealed = {
                name: self._credentials.sealed(values[name])
                for name in SECRETS
                if name in values and not self._given.is_given(name)
            }
            plain = {name: text for name, text in values.items() if name not in SECRETS}
            metadata.put(connection, _VALUES, json.dumps(plain | sealed))

    def logo(self) -> bytes:
        """The uploaded one, if any."""
        with self._database.read() as connection:
            return base64.b64decode(metadata.get(connection, _LOGO))

    def logo_version(self) -> str:
        with self._database.read() as connection:
            return metadata.get(connection, f"{_LOGO} version")

    def set_logo(self, data: bytes) -> None:
        """Nothing removes it."""
        encoded = base64.b64encode(data and pictures.reencoded(data, _LOGO_SIDE)).decode()
        with self._database.write() as connection:
            metadata.put(connection, _LOGO, encoded)
            metadata.put(connection, f"{_LOGO} version", digest(encoded))

    def is_done(self, step: str) -> bool:
        with self._database.read() as connection:
            return bool(metadata.get(connection, _DONE + step))

    def mark_done(self, step: str) -> None:
        with self._database.write() as connection:
            metadata.put(connection, _DONE + step, "yes")

    def _with(self, values: Mapping[str, Any]) -> Settings:
        try:
            return replace(
                self._given, **{name: text for name, text in values.items() if not self._given.is_given(name)}
            )
        except InvalidInput as error:
            name = (error.field or "").removeprefix("HELPDESK_").lower()
            raise InvalidInput(
                str(error).replace(error.field or "?", f"“{EDITABLE.get(name)}”"), name
            ) from None


def _check_handoff(settings: Settings) -> None:
    for name, needed in (("handoff_address", "smtp_host"), ("webhook_url", "webhook_secret")):
        if getattr(settings, name) and not getattr(settings, needed):
            raise InvalidInput(f"With “{EDITABLE[name]}”, fill in “{EDITABLE[needed]}” too.", needed)
