"""Users and their sign-ins."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, update

from helpdesk.store.database import Connection, now
from helpdesk.store.tables import sign_ins, users


class User(NamedTuple):
    id: int
    name: str
    role: str
    disabled: bool
    full_name: str  # known only from single sign-on

    @property
    def is_agent(self) -> bool:
        """Or an admin. A reader sees what a customer would, and no more."""
        return self.role != "reader"

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"


_ALL = select(*(users.c[name] for name in User._fields))


def every(connection: Connection) -> dict[str, User]:
    return {row.name: User._make(row) for row in connection.execute(_ALL.order_by("name"))}


def add(connection: Connection, name: str, role: str, password_hash: str = "") -> None:
    connection.execute(insert(users).values(name=name, role=role, password_hash=password_hash))


def subjects(connection: Connection) -> dict[str, str]:
    """By name, for the users of single sign-on."""
    return dict(connection.execute(select(users.c.name, users.c.subject).where(users.c.subject != "")).all())


def change(connection: Connection, user: User, values: dict[str, Any]) -> None:
    """A new password, or disabling, ends the user's sign-ins."""
    connection.execute(update(users).where(users.c.id == user.id).values(values))
    if values.keys() & {"password_hash", "disabled"}:
        connection.execute(delete(sign_ins).where(sign_ins.c.user_id == user.id))


def password_hash(connection: Connection, name: str) -> str | None:
    return connection.scalar(select(users.c.password_hash).where(users.c.name == name, ~users.c.disabled))


def start_sign_in(connection: Connection, user: User, token_hash: str, expires: datetime) -> None:
    connection.execute(delete(sign_ins).where(sign_ins.c.expires < now()))
    connection.execute(insert(sign_ins).values(token_hash=token_hash, user_id=user.id, expires=expires))


def end_sign_in(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(sign_ins).where(sign_ins.c.token_hash == token_hash))


def signed_in(connection: Connection, token_hash: str) -> User | None:
    query = _ALL.join(sign_ins).where(sign_ins.c.token_hash == token_hash, sign_ins.c.expires > now())
    row = connection.execute(query).first()
    return User._make(row) if row else None
