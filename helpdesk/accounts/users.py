"""Readers, agents and admins: their passwords and their sign-ins."""

import hashlib
import re
import secrets
from datetime import timedelta
from functools import cache
from typing import Any

from werkzeug.security import check_password_hash, generate_password_hash

from helpdesk.accounts.identities import Identity
from helpdesk.context import Context
from helpdesk.errors import InvalidInput, NotFound, Refused
from helpdesk.store import metadata, users
from helpdesk.store.database import Connection, now
from helpdesk.store.users import User

__all__ = ["SIGN_IN_LIFETIME", "Accounts", "User", "checked_name", "digest"]

ROLES = ("reader", "agent", "admin")
SIGN_IN_LIFETIME = timedelta(days=14)
_SINGLE_SIGN_ON_LIFETIME = timedelta(
    hours=12
)  # so long may someone stay after the provider has locked them out
_BY_PROVIDER = "sso."  # starts the token of such a sign-in
_PASSWORD_LENGTHS = range(8, 1025)
_SETUP = "setup token"


class Accounts:
    def __init__(self, context: Context) -> None:
        self._database, self._passwords_work = context.database, context.settings.password_sign_in

    def secret_key(self) -> str:
        return metadata.random_once(self._database, metadata.SECRET_KEY)

    def users(self) -> list[User]:
        with self._database.read() as connection:
            return list(users.every(connection).values())

    def agents(self) -> list[str]:
        """The names of those who can work at the desk."""
        return [user.name for user in self.users() if user.is_agent and not user.disabled]

    def add(self, name: str, password: str, role: str | None = None, setup_token: str | None = None) -> User:
        """Without a role, the first user is an admin and later ones are agents."""
        name, hashed = checked_name(name), _hashed(password)
        with self._database.write() as connection:
            known = users.every(connection)
            if setup_token is not None and not _opens_setup(connection, setup_token):
                raise NotFound("This set-up link has been used, or a newer one has replaced it.")
            if name in known:
                raise InvalidInput(f"There is a user named {name} already.", "name")
            users.add(connection, name, _checked_role(role or ("agent" if known else "admin")), hashed)
            return users.every(connection)[name]

    def change(
        self,
        name: str,
        *,
        password: str | None = None,
        role: str | None = None,
        disabled: bool | None = None,
        unlink: bool = False,
    ) -> None:
        """A new password or disabling ends the user's sign-ins.

        After `unlink`, whoever next comes by single sign-on with this address gets the account.
        """
        values: dict[str, Any] = {} if disabled is None else {"disabled": disabled}
        values |= {"subject": ""} if unlink else {}
        values |= {} if role is None else {"role": _checked_role(role)}
        values |= {} if password is None else {"password_hash": _hashed(password)}
        with self._database.write() as connection:
            known = users.every(connection)
            if (user := known.get(name.strip().lower())) is None:
                raise NotFound(f"There is no user named {name}.")
            admins = [other for other in known.values() if other.is_admin and not other.disabled]
            if admins == [user] and (disabled or role not in (None, "admin")):
                raise InvalidInput(f"{user.name} is the only admin. Make another one first.")
            if values:
                users.change(connection, user, values)

    def sign_in(self, name: str, password: str) -> str | None:
        """The token of a new sign-in, if name and password are right."""
        name = name.strip().lower()
        with self._database.read() as connection:
            hashed = (
                users.password_hash(connection, name) if name.isprintable() and self._passwords_work else None
            )
        # An unknown name takes as long as a known one.
        if not check_password_hash(hashed or _decoy(), password[:2_000]) or not hashed:
            return None
        token = secrets.token_urlsafe(32)
        with self._database.write() as connection:
            if users.password_hash(connection, name) != hashed:
                return None
            users.start_sign_in(
                connection, users.every(connection)[name], digest(token), now() + SIGN_IN_LIFETIME
            )
        return token

    def sign_in_as(self, identity: Identity) -> str:
        """The token of a new sign-in for someone whom the provider vouches for. A newcomer becomes a user."""
        token = _BY_PROVIDER + secrets.token_urlsafe(32)
        with self._database.write() as connection:
            subjects = users.subjects(connection)
            known = [name for name, subject in subjects.items() if subject == identity.subject]
            name = known[0] if known else checked_name(identity.address)
            if not known and name in subjects:
                raise Refused(
                    "Your e-mail address belongs to another account here. Ask an admin to unlink it."
                )
            if name not in users.every(connection):
                users.add(connection, name, "reader")
            if (user := users.every(connection)[name]).disabled:
                raise Refused("Your account here is disabled.")
            users.change(
                connection,
                user,
                {
                    "subject": identity.subject,
                    "full_name": identity.full_name,
                    "role": identity.role or user.role,
                },
            )
            users.start_sign_in(connection, user, digest(token), now() + _SINGLE_SIGN_ON_LIFETIME)
        return token

    def linked(self) -> set[str]:
        """The names of the users who have come by single sign-on."""
        with self._database.read() as connection:
            return set(users.subjects(connection))

    def has_password(self, name: str) -> bool:
        with self._database.read() as connection:
            return self._passwords_work and bool(users.password_hash(connection, name))

    def signed_in(self, token: str) -> User | None:
        if not self._passwords_work and not token.startswith(_BY_PROVIDER):
            return None
        with self._database.read() as connection:
            return users.signed_in(connection, digest(token))

    def sign_out(self, token: str) -> None:
        with self._database.write() as connection:
            users.end_sign_in(connection, digest(token))

    def new_setup_token(self) -> str | None:
        """While there is no admin, a token that makes the first one."""
        token = secrets.token_urlsafe(24)
        with self._database.write() as connection:
            if _has_admin(connection) or not self._passwords_work:
                return None
            metadata.put(connection, _SETUP, digest(token))
        return token

    def opens_setup(self, token: str) -> bool:
        with self._database.read() as connection:
            return _opens_setup(connection, token)


def digest(token: str) -> str:
    """Tokens are long and random, so a fast hash protects them."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _has_admin(connection: Connection) -> bool:
    return any(user.is_admin for user in users.every(connection).values())


def _opens_setup(connection: Connection, token: str) -> bool:
    return not _has_admin(connection) and secrets.compare_digest(
        metadata.get(connection, _SETUP), digest(token)
    )


@cache
def _decoy() -> str:
    return generate_password_hash(secrets.token_hex())


def _hashed(password: str) -> str:
    if len(password) not in _PASSWORD_LENGTHS:
        raise InvalidInput("A password needs between 8 and 1,024 characters.", "password")
    return generate_password_hash(password)


def checked_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.@+' -]{0,99}", name.strip()):
        raise InvalidInput("A name takes up to 100 letters, digits, spaces and the signs . @ + ' - _", "name")
    return name.strip().lower()


def _checked_role(role: str) -> str:
    if role not in ROLES:
        raise InvalidInput("The role must be reader, agent or admin.", "role")
    return role
