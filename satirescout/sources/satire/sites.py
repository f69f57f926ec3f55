"""Declare satire sites, and find the site that an address belongs to."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from importlib import resources
from types import MappingProxyType
from typing import Literal
from urllib.parse import urlsplit

from parsel import css2xpath
from pydantic import BaseModel, ConfigDict, Field, field_validator

from satirescout.sources.articles import host_of


class Site(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    key: str = Field(min_length=1, description="What `-a site=` calls it")
    name: str = Field(min_length=1, description="What its records call it")
    feed: str = Field(description="The address of its main feed")
    home: str | None = Field(default=None, description="Its own address, if another host serves its feed")
    tier: Literal["A", "B", "C"] = Field(default="C", description="Its tier in the satire rubric")
    points: int | None = Field(default=None, ge=1, le=10, description="Its points, if not its tier's floor")
    language: str = Field(default="en", description="Two letters")
    cms: Literal["wordpress", "blogger", "substack", "other"] = Field(
        default="other", description="The software behind it"
    )
    first_section: str | None = Field(default=None, description="A section to read before the main feed")
    section_feed: str = Field(
        default="{origin}/category/{slug}/feed/", description="Where a section's feed is"
    )
    body_selector: str | None = Field(default=None, description="CSS for the text of an article page")
    generic_extraction: bool = Field(default=True, description="Guess at the text when no selector finds it")
    excerpts_only: bool = Field(default=False, description="Its feed shortens every text, without a mark")

    @field_validator("key", "language")
    @classmethod
    def _lower_case(cls, value: str) -> str:
        return value.lower()

    @field_validator("feed", "home")
    @classmethod
    def _web_address(cls, address: str | None) -> str | None:
        if address is not None and not host_of(address):
            raise ValueError("must be an address that starts with http:// or https://")
        return address

    @field_validator("section_feed")
    @classmethod
    def _has_slug(cls, pattern: str) -> str:
        if "{slug}" not in pattern:
            raise ValueError("must hold {slug}, as in {origin}/category/{slug}/feed/")
        return pattern

    @field_validator("body_selector")
    @classmethod
    def _is_css(cls, selector: str | None) -> str | None:
        if selector is not None:
            try:
                css2xpath(selector)
            except (SyntaxError, RuntimeError):
                raise ValueError("is not a CSS selector") from None
        return selector

    @property
    def host(self) -> str:
        return host_of(self.home or self.feed) or ""

    @property
    def origin(self) -> str:
        return f"{urlsplit(self.home or self.feed).scheme}://{self.host}"


def _built_in() -> Mapping[str, Site]:
    table = resources.files(__package__).joinpath("sites.toml").read_text(encoding="utf-8")
    return MappingProxyType({row["key"]: Site(**row) for row in tomllib.loads(table)["sites"]})


SITES = _built_in()
_BY_DOMAIN = {site.host.removeprefix("www."): site for site in SITES.values()}


def site_for_url(url: str, extra: Iterable[Site] = ()) -> Site | None:
    """Find the site with this host, else the nearest one of which it is a sub-domain. `extra` sites win."""
    by_domain = _BY_DOMAIN | {site.host.removeprefix("www."): site for site in extra}
    domain = (host_of(url) or "")[-260:]
    while domain and domain not in by_domain:
        domain = domain.partition(".")[2]
    return by_domain.get(domain)


def site_for_feed(url: str, extra: Sequence[Site] = ()) -> Site:
    """Return the known site with this feed, else a new one named for its host. Raises ValueError."""
    sites = [*extra, *SITES.values()]
    if known := next((site for site in sites if site.feed == url), None) or site_for_url(url, extra):
        return known.model_copy(update={"feed": url.strip()})
    host = host_of(url) or url
    return Site(key=host, name=host, feed=url)
