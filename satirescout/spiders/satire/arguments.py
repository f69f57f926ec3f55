"""Define the arguments of `scrapy crawl satire`."""

import re
from typing import Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from satirescout.core.errors import suggest
from satirescout.sources.satire.configured_sites import all_sites
from satirescout.sources.satire.sites import Site, site_for_url
from satirescout.spiders.arguments import DateArgument, FeedUrls, Files, SpiderArguments, split_list

DEFAULT_SITES = ("onion", "clickhole", "babylonbee")


def section_slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def _bare(name: str) -> str:
    return re.sub(r"^the|\W", "", name.lower())


def _site_key(spelled: str, sites: dict[str, Site]) -> str:
    named = next(
        (site for site in sites.values() if _bare(spelled) in (_bare(site.key), _bare(site.name))), None
    )
    site = named or site_for_url(spelled if "://" in spelled else f"https://{spelled}", sites.values())
    if site is None:
        raise ValueError(suggest(spelled, [*sites, "all"]))
    return site.key


class SatireArguments(SpiderArguments):
    site: list[str] = Field([], description="Sites by name, or `all`. With `file`, the ones to keep.")
    section: list[str] = Field([], description="Only these sections.")
    feed: FeedUrls = Field([], description="Feed or WordPress API URLs of any site.")
    since: DateArgument = Field(None, description="Keep pieces published at or after this time.")
    limit: int = Field(25, ge=0, description="Records kept for each site; 0 is no limit.")
    exclude_nsfw: bool = Field(True, description="Drop sexually explicit pieces.")
    file: Files = Field([], description="Saved feeds, WordPress JSON or pages, read in place of any request.")

    @field_validator("site", mode="before")
    @classmethod
    def _read_sites(cls, value: object, info: ValidationInfo) -> list[str]:
        sites = all_sites((info.context or {})["config"].file)
        names = split_list(value)
        if "all" in map(str.lower, names):
            return list(sites)
        return list(dict.fromkeys(_site_key(name, sites) for name in names))

    @field_validator("section", mode="before")
    @classmethod
    def _read_sections(cls, value: object) -> list[str]:
        slugs = [section_slug(name.rstrip("/").rpartition("/")[2]) for name in split_list(value)]
        if not all(slugs):
            raise ValueError("expected a section's name, such as local")
        return slugs

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        if self.file and self.feed:
            raise ValueError("file and feed cannot be used together")
        if not (self.site or self.feed or self.file):
            self.site = list(DEFAULT_SITES)
        return self
