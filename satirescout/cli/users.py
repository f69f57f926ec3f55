"""`satirescout users add`, `list` and `remove`: manage who may log in to the board."""

import sys
from typing import Annotated

import typer

from satirescout.cli.mark import open_desk
from satirescout.cli.options import Json
from satirescout.core.errors import UsageError

app = typer.Typer(no_args_is_help=True, help="Manage who may log in to a shared board.")

Name = Annotated[str, typer.Argument(help="What they log in with, and their marks are signed with.")]


@app.command()
def add(name: Name) -> None:
    """Add a user, or give one a new password. It is asked for, or read from standard input."""
    from satirescout.cli.output import say
    from satirescout.library.users import checked_name

    name = checked_name(name)
    with open_desk() as desk:
        # Never an argument, which the shell's history and other users' `ps` would show.
        if sys.stdin.isatty():
            password = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
        else:
            password = sys.stdin.buffer.readline().decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
        known = desk.library.users.named(name)
        desk.library.users.set_password(name, password)
    say(f"Changed the password of {known.name}, and logged them out." if known else f"Added {name}.")


@app.command("list")
def list_(as_json: Json = False) -> None:
    """List the users."""
    from satirescout.cli.output import emit_json, emit_lines, say

    with open_desk() as desk:
        users = desk.library.users.all()
    if as_json:
        return emit_json([{"name": user.name, "has_password": bool(user.password_hash)} for user in users])
    emit_lines(user.name + " (no password yet)" * (not user.password_hash) for user in users)
    return None if users else say("There are no users. `satirescout users add NAME` adds one.")


@app.command()
def remove(name: Name) -> None:
    """Remove a user and log them out. Their marks and notes stay, under their name."""
    from satirescout.cli.output import say
    from satirescout.library.users import checked_name

    with open_desk() as desk:
        if (user := desk.library.users.named(checked_name(name))) is None:
            raise UsageError(f"there is no user {name!r}; `satirescout users list` shows the names")
        desk.library.users.remove(name)
    say(f"Removed {user.name}.")
