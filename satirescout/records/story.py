"""Define the one interface that every kind of story gives to masking, flags, the library and the pages."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import BaseModel

from satirescout.records.grade import Grade
from satirescout.records.safety import Safety


class Story(BaseModel):
    """A record that tells a story. It adds no field, so each kind keeps its own JSON shape."""

    is_fiction: ClassVar[bool] = False
    """Its people are invented or public figures, and it has no later episodes."""

    if TYPE_CHECKING:  # Each kind declares these fields itself, where they belong in its JSON.
        kind: str = ""
        notes: list[str] = []
        safety: Safety | None = None
        extra: dict[str, Any] = {}
        grade: Grade | None = None

    @property
    @abstractmethod
    def id(self) -> str:
        """The id that users see and type. Ids of different kinds must not collide."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def text(self) -> str | None: ...

    @property
    @abstractmethod
    def url(self) -> str:
        """The link that gives the credit."""

    @property
    @abstractmethod
    def origin(self) -> str:
        """The community or site that it was published in."""

    @property
    @abstractmethod
    def published_at(self) -> str | None: ...

    @property
    @abstractmethod
    def crawl_time(self) -> str: ...

    @abstractmethod
    def map_text(self, function: Callable[[str], str]) -> None:
        """Replace every scraped text, comments included, with the function's result."""

    @property
    def origin_label(self) -> str:
        """The origin as its readers write it."""
        return self.origin

    @property
    def author(self) -> str | None:
        return None

    @property
    def observed_at(self) -> str:
        """When this copy was taken from the source. An archive's copy is older than its crawl."""
        return self.crawl_time

    @property
    def is_marked_adult(self) -> bool:
        """Whether the source itself says so, in `content.is_nsfw`."""
        return bool(getattr(getattr(self, "content", None), "is_nsfw", False))

    @property
    def deleted_comment_ids(self) -> frozenset[str]:
        """The comments that this copy showed as deleted. The library removes them from what it has stored."""
        return frozenset()

    @property
    def comment_texts(self) -> list[str]:
        return []

    @property
    def conflict_type(self) -> str | None:
        """The class by which a shortlist is varied and the board filters."""
        return None

    def map_authors(self, function: Callable[[str], str]) -> None:
        """Replace every author's name with the function's result. A kind with authors must override this."""
        if self.author is not None:
            raise NotImplementedError(f"{type(self).__name__} has an author, and no map_authors")

    def map_extra(self, function: Callable[[str], str]) -> None:
        """Replace every text in `extra`, at any depth, with the function's result."""
        if self.extra:
            self.extra = _mapped(self.extra, function)


def _mapped(value: Any, function: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {_mapped(name, function): _mapped(each, function) for name, each in value.items()}
    if isinstance(value, list):
        return [_mapped(each, function) for each in value]
    return function(value) if isinstance(value, str) else value
