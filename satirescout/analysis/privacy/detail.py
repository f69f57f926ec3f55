"""Describe one personal detail by its span in a text and its kind."""

from typing import Literal, NamedTuple

Kind = Literal[
    "email", "phone", "card", "iban", "ssn", "ip", "address", "location", "handle", "profile",
    "birthdate", "surname",
]  # fmt: skip


class Detail(NamedTuple):
    start: int
    end: int
    kind: Kind
