"""Locate the bundled HAR recording. Every story, name and number in it is made up."""

from importlib.resources import files
from importlib.resources.abc import Traversable

NAME = "sample"
SUBREDDITS = (
    "AITA",
    "AITAH",
    "relationship_advice",
    "pettyrevenge",
    "ProRevenge",
    "MaliciousCompliance",
    "tifu",
)
NOTE = "Made-up sample: this record, its numbers and its link are invented for the demonstration."


def recording() -> Traversable:
    return files(__name__).joinpath("sample.har.gz")
