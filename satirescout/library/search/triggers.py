"""Create the full-text index, and the triggers by which it follows every change to `records`.

A new or changed story is only queued, so loading stays fast. A deleted one leaves in the same transaction.
A migration that rebuilds `records` must create these triggers again.
"""

from sqlalchemy import Connection

_QUEUE = "INSERT INTO search_terms (number) VALUES (new.number);"
_QUEUE_AGAIN = (
    "UPDATE search_terms SET terms = '', rules = '', changes = changes + 1 WHERE number = new.number;"
)
_REMOVE = """DELETE FROM search_terms WHERE number = old.number;
    DELETE FROM search_vectors WHERE number = old.number;"""
_ON_RECORDS = (
    ("search_queue", "INSERT", "new.kind != 'trend'", _QUEUE),
    ("search_queue_again", "UPDATE OF document", "new.document != old.document", _QUEUE_AGAIN),
    ("search_remove", "DELETE", "old.kind != 'trend'", _REMOVE),
)
_UNINDEX = "INSERT INTO search_index (search_index, rowid, terms) VALUES ('delete', old.number, old.terms);"


def create_search_index(connection: Connection) -> None:
    for statement in _for_sqlite() if connection.dialect.name == "sqlite" else _for_postgres():
        connection.exec_driver_sql(statement)
    connection.exec_driver_sql(
        "INSERT INTO search_terms (number) SELECT number FROM records WHERE kind != 'trend'"
    )


def _for_sqlite() -> list[str]:
    triggers = [(name, f"{event} ON records", when, body) for name, event, when, body in _ON_RECORDS]
    triggers += [
        ("search_unindex_changed", "UPDATE OF terms ON search_terms", "old.terms != ''", _UNINDEX),
        ("search_unindex_removed", "DELETE ON search_terms", "old.terms != ''", _UNINDEX),
    ]
    return [
        """CREATE VIRTUAL TABLE search_index USING fts5(
            terms, content = search_terms, content_rowid = number, tokenize = ascii, detail = none, columnsize = 0
        )""",
        *(
            f"CREATE TRIGGER {name} AFTER {event} WHEN {when} BEGIN {body} END"
            for name, event, when, body in triggers
        ),
    ]


def _for_postgres() -> list[str]:
    statements = [
        """ALTER TABLE search_terms ADD COLUMN search_index tsvector
            GENERATED ALWAYS AS (array_to_tsvector(string_to_array(terms, ' '))) STORED""",
        "CREATE INDEX search_index ON search_terms USING gin (search_index) WITH (gin_pending_list_limit = 512)",
    ]
    for name, event, when, body in _ON_RECORDS:
        statements += [
            f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger AS $$ BEGIN {body} RETURN NULL; END $$"
            " LANGUAGE plpgsql",
            f"CREATE TRIGGER {name} AFTER {event} ON records FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION {name}()",
        ]
    return statements
