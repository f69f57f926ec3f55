"""Read any JSON value leniently as a satire record."""

from collections.abc import Collection
from functools import cached_property
from itertools import islice
from typing import Any, get_args

from satirescout.analysis.gibberish import why_story_not_language
from satirescout.analysis.model_cards import Figure
from satirescout.core.json_values import as_array, as_number, as_object, as_text
from satirescout.records.satire import Engine
from satirescout.rubrics.context import Context
from satirescout.rubrics.satire.points import ADAPTATION_VALUES
from satirescout.rubrics.satire.writing import PHRASES, SENTENCES, find_unusable
from satirescout.rubrics.values import as_url, is_stamped, strings_in
from satirescout.sources.satire.sites import SITES, Site, site_for_url

_MOST_NAMED = 20


class Labels:
    """The labels in a record or its reference. One that is missing or out of range is None."""

    def __init__(self, values: dict[str, Any]) -> None:
        score = as_number(values.get("absurdity_score"))
        self.score = score if score is not None and 1 <= score <= 10 else None
        value = as_text(values.get("adaptation_value"))
        self.value = value if value in ADAPTATION_VALUES else None
        self.lists_elements = isinstance(values.get("absurd_elements"), list)
        self.elements = {text for each in as_array(values.get("absurd_elements")) if (text := as_text(each))}
        self.is_satire = _as_boolean(values.get("is_satire"))
        self.evergreen = _as_boolean(values.get("evergreen"))


class Piece:
    def __init__(self, record: object, reference: object, context: Context) -> None:
        self.raw = record
        self.top = as_object(record)
        self.source = as_object(self.top.get("source"))
        self.headline = as_text(self.top.get("headline"))
        self.body = as_text(self.top.get("body"))
        self.stated = Labels(self.top)
        self.expected = Labels(as_object(reference))
        self.now, self._context = context.now, context
        self._is_ours = is_stamped(self.top, "satire") and self.top.get("engine") in get_args(Engine)

    def locate(self, path: str) -> tuple[dict[str, Any], str]:
        """Find the object that holds a field such as `source.url`, and its key there."""
        section, _, key = path.rpartition(".")
        return (as_object(self.top.get(section)) if section else self.top), key

    def get(self, path: str) -> object:
        holder, key = self.locate(path)
        return holder.get(key)

    @cached_property
    def is_gibberish(self) -> bool:
        """Tell whether the headline and body together are not language."""
        return "headline" in self.unusable and bool(why_story_not_language(self.headline, self.body))

    @cached_property
    def unusable(self) -> dict[str, str]:
        """The fields that are filled but count as missing, each with its cause."""
        written = {path: list(strings_in(self.get(path))) for path in (*SENTENCES, *PHRASES)}
        return find_unusable(self.headline, self.body, written)

    def lacks(self, path: str) -> bool:
        value = self.get(path)
        return path in self.unusable or all(map(_is_blank, value if isinstance(value, list) else [value]))

    @cached_property
    def site(self) -> Site | None:
        """Find the site by the URL, so that a record cannot claim a better one than it links to."""
        if url := as_url(self.source.get("url")):
            return site_for_url(url.geturl())
        name = _bare_name(as_text(self.source.get("site")) or "")
        return next((site for site in SITES.values() if name in (_bare_name(site.name), site.key)), None)

    def figure(self, name: str) -> Figure | None:
        has_card = self._is_ours and not self.is_gibberish
        return self._context.figure(f"satire-{self.top['engine']}", name) if has_card else None

    def why_unscored(self, field: str) -> str:
        if self.is_gibberish:
            return f"`{field}` cannot be estimated for a piece that is not language"
        if self._is_ours:
            return f"`{field}` has no reference label, and its engine has no current card that measures it"
        return f"`{field}` needs a reference label, as no engine of SatireScout's made the record"


def named(paths: Collection[str]) -> str:
    more = f" and {len(paths) - _MOST_NAMED} more" if len(paths) > _MOST_NAMED else ""
    return ", ".join(f"`{path}`" for path in islice(paths, _MOST_NAMED)) + more


def _as_boolean(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def _is_blank(value: object) -> bool:
    return as_text(value) is None if isinstance(value, str) else value is None or value in ([], {})


def _bare_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().removeprefix("the ")))
