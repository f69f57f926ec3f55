"""Run the migrations for Alembic, inside the transaction that the library has opened."""

from alembic import context

from satirescout.library.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
