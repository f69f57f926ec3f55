"""Alembic migrations. A released one is never edited."""

from importlib.resources import as_file, files

from sqlalchemy import Connection

VERSION_TABLE = "satirescout_version"
REVISIONS = ("0001",)


def upgrade(connection: Connection) -> None:
    # Alembic takes a third of a second to import, so only a library that is behind pays for it.
    from alembic import command
    from alembic.config import Config

    with as_file(files(__name__)) as folder:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        command.upgrade(config, REVISIONS[-1])
