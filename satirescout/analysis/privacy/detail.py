"""One personal detail in a text."""

from typing import Literal, NamedTuple

Kind = Literal["email", "phone", "card", "iban", "ssn", "ip", "address", "location", "handle", "profile"]


class Detail(NamedTuple):
    start: int
    end: int
    kind: Kind
