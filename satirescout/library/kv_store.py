"""Store the values that outlive a run: the pseudonym key, looked-up ids and quota spending."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import Connection, Executable, delete, insert, select

from satirescout.library.database import Database
from satirescout.library.schema import key_values, spending

PSEUDONYM_KEY = "pseudonym_key"
_SPENDING_LOCK = 0x5A72


def value_query(key: str) -> Executable:
    return select(key_values.c.value).where(key_values.c.key == key)


class KeyValueStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> str | None:
        value: str | None = self._database.value(value_query(key))
        return value

    def set(self, key: str, value: str) -> None:
        with self._database.writing() as connection:
            self.write(connection, key, value)

    def write(self, connection: Connection, key: str, value: str) -> None:
        """Set a value within the caller's transaction."""
        row = self._database.insert(key_values).values(key=key, value=value)
        connection.execute(row.on_conflict_do_update(index_elements=["key"], set_={"value": value}))

    def forget(self, prefix: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(key_values).where(key_values.c.key.startswith(prefix)))

    def pseudonym_key(self) -> bytes:
        """Return the key, made on first use. Two programs that make it at once get the same one."""
        while (key := self.get(PSEUDONYM_KEY)) is None:
            fresh = {"key": PSEUDONYM_KEY, "value": secrets.token_hex(32)}
            with self._database.writing() as connection:
                connection.execute(self._database.insert(key_values).on_conflict_do_nothing(), fresh)
        return bytes.fromhex(key)

    def spend(self, quota: str, item: str | None, most: int, period: timedelta, now: datetime) -> bool:
        """Use one unit of a quota, or return False if it is spent. A repeat of an item within the period is free."""
        of_quota = spending.c.quota == quota
        with self._database.writing(_SPENDING_LOCK) as connection:
            connection.execute(delete(spending).where(of_quota, spending.c.at <= (now - period).timestamp()))
            spent = list(connection.scalars(select(spending.c.item).where(of_quota)))
            if item is not None and item in spent:
                return True
            if len(spent) >= most:
                return False
            connection.execute(insert(spending), {"quota": quota, "item": item, "at": int(now.timestamp())})
            return True
