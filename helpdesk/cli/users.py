"""`helpdesk users`."""

import sys

import click

from helpdesk.cli.shared import json_option, open_desk, print_records, say

_ROLE = click.Choice(["reader", "agent", "admin"])


@click.group()
def users() -> None:
    """Manage who can sign in to the desk."""


@users.command()
@click.argument("name")
@click.option("--role", type=_ROLE, help="Default: admin for the first user, then agent.")
def add(name: str, role: str | None) -> None:
    """Add a user. The password is asked for, or read from standard input."""
    user = open_desk(create=True).accounts.add(name, _password(), role)
    say(f"Added {user.name} in the role {user.role}.")


@users.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the users."""
    print_records(
        open_desk().accounts.users(),
        as_json,
        lambda user: f"{user.name}\t{user.role}\t{'disabled' if user.disabled else 'active'}",
    )


@users.command()
@click.argument("name")
def password(name: str) -> None:
    """Set a user's password, which ends their sign-ins."""
    open_desk().accounts.change(name, password=_password())
    say("The password is changed.")


@users.command()
@click.argument("name")
@click.argument("role", type=_ROLE)
def role(name: str, role: str) -> None:
    """Set a user's role. A reader can ask questions, and has no desk."""
    open_desk().accounts.change(name, role=role)


@users.command()
@click.argument("name")
def disable(name: str) -> None:
    """Lock a user out, at once."""
    open_desk().accounts.change(name, disabled=True)


@users.command()
@click.argument("name")
def enable(name: str) -> None:
    """Let a disabled user sign in again."""
    open_desk().accounts.change(name, disabled=False)


def _password() -> str:
    if sys.stdin.isatty():
        return click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    return sys.stdin.readline().rstrip("\r\n")


COMMANDS = (users,)
