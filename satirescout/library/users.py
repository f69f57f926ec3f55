"""Store the people who may log in to a shared board, with their password hashes."""

import secrets
import unicodedata
from dataclasses import dataclass
from functools import cache

from sqlalchemy import ColumnElement, delete, select, update

from satirescout.core.errors import UsageError
from satirescout.library.database import Database
from satirescout.library.schema import users

LONGEST_NAME = 60
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 1000


@dataclass(frozen=True, slots=True)
class User:
    name: str
    password_hash: str | None
    """None for a user who was imported without one, and cannot log in yet."""
    session_token: str
    """What a session cookie names. Replacing it ends every session of this user."""


def checked_name(name: str) -> str:
    """Return a person's name with single spaces, or raise UsageError."""
    name = " ".join(name.split())
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise UsageError(f"a name must have 1 to {LONGEST_NAME} printable characters")
    return name


def login_of(name: str) -> str:
    """Fold case, width and spaces, so that "Mei" and " mei" are one user."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def user_row(name: str, password_hash: str | None) -> dict[str, str | None]:
    row = {"login": login_of(name), "name": name, "password_hash": password_hash}
    return row | {"session_token": secrets.token_hex(16)}


@dataclass(frozen=True, slots=True)
class Users:
    database: Database

    def all(self) -> list[User]:
        return sorted(self._select(), key=lambda user: login_of(user.name))

    def named(self, name: str) -> User | None:
        return next(iter(self._select(users.c.login == login_of(name))), None)

    def of_session(self, token: str) -> User | None:
        return next(iter(self._select(users.c.session_token == token)), None)

    def set_password(self, name: str, password: str) -> None:
        """Add the user, or change their password and end their sessions."""
        from werkzeug.security import generate_password_hash

        name = checked_name(name)
        if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD or not password.isprintable():
            raise UsageError(
                f"a password must have {SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} printable characters"
            )
        row = user_row(name, generate_password_hash(password))
        change = {column: row[column] for column in ("password_hash", "session_token")}
        upsert = self.database.insert(users).on_conflict_do_update(index_elements=["login"], set_=change)
        with self.database.writing() as connection:
            connection.execute(upsert, row)

    def verified(self, name: str, password: str) -> User | None:
        """Return the user if this is their password. An unknown name takes as long as a wrong password."""
        from werkzeug.security import check_password_hash

        user = self.named(name)
        matches = check_password_hash((user and user.password_hash) or _hash_of_nothing(), password)
        return user if matches else None

    def end_sessions(self, name: str) -> None:
        change = update(users).where(users.c.login == login_of(name))
        with self.database.writing() as connection:
            connection.execute(change.values(session_token=secrets.token_hex(16)))

    def remove(self, name: str) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(users).where(users.c.login == login_of(name)))

    def _select(self, *conditions: ColumnElement[bool]) -> list[User]:
        query = select(users.c.name, users.c.password_hash, users.c.session_token).where(*conditions)
        return [User(*row) for row in self.database.rows(query)]


@cache
def _hash_of_nothing() -> str:
    from werkzeug.security import generate_password_hash

    return generate_password_hash(secrets.token_hex(32))
