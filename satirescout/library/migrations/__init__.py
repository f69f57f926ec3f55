"""Apply the Alembic migrations. A released one is never edited."""

from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection

VERSION_TABLE = "satirescout_version"
REVISIONS = ("0001", "0002", "0003", "0004", "0005")


def upgrade(connection: Connection) -> None:
    # Alembic takes a third of a second to import, so only a library that is behind pays for it.
    from alembic import command
    from alembic.config import Config

    # Alembic reads a real folder, and under Scrapyd the package is a zipped egg.
    with TemporaryDirectory() as folder:
        package, versions = files(__name__), Path(folder, "versions")
        versions.mkdir()
        Path(folder, "env.py").write_bytes(package.joinpath("env.py").read_bytes())
        for script in package.joinpath("versions").iterdir():
            if script.name.endswith(".py"):
                (versions / script.name).write_bytes(script.read_bytes())
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", folder.replace("%", "%%"))
        command.upgrade(config, REVISIONS[-1])
