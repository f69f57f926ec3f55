"""Define the arguments of `scrapy crawl trends`."""

import re
from collections.abc import Iterable
from typing import Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from satirescout.analysis.themes import theme_finder
from satirescout.core.errors import suggest
from satirescout.sources.trends.platforms import PLATFORMS
from satirescout.spiders.arguments import Files, SpiderArguments, split_list

_OTHER_NAMES = {
    "twitter": "x",
    "google_trends": "google",
    "youtube_shorts": "youtube",
    "instagram_reels": "instagram",
    "tik_tok": "tiktok",
}


def _spelled(value: object) -> list[str]:
    return [re.sub(r"[\s-]+", "_", name.lower()) for name in split_list(value)]


def _chosen(value: object, choices: Iterable[str]) -> list[str]:
    choices = list(choices)
    names = _spelled(value)
    names = [name if name in choices else _OTHER_NAMES.get(name, name) for name in names]
    if "all" in names or not names:
        return choices
    for name in names:
        if name not in choices:
            raise ValueError(suggest(name, choices))
    return list(dict.fromkeys(names))


class TrendsArguments(SpiderArguments):
    platform: list[str] = Field(list(PLATFORMS), description="One that has no usable route is skipped.")
    region: list[str] = Field(["US"], min_length=1, description="Two-letter country codes.")
    themes: list[str] = Field(["all"], validate_default=True, description="Themes to search for, or `none`.")
    channel: list[str] = Field([], description="YouTube channels, by id, @handle or URL.")
    hashtag: list[str] = Field([], description="Hashtags to look up on Instagram and X.")
    limit: int = Field(50, ge=0, description="Records kept for each platform and region; 0 is no limit.")
    creative_center: bool = Field(
        False, description="Ask TikTok's Creative Center; true if `platform` names tiktok."
    )
    file: Files = Field([], description="Google Trends' CSV exports, read in place of any request.")

    @model_validator(mode="after")
    def _check_file(self) -> Self:
        if self.file and (self.channel or self.hashtag or "google" not in self.platform):
            raise ValueError(
                "file reads Google Trends exports, and takes no other platform, channel or hashtag"
            )
        if self.file and len(self.region) > 1:
            raise ValueError("file takes one region")
        return self

    @model_validator(mode="before")
    @classmethod
    def _opt_in_by_name(cls, given: Any) -> Any:
        """Opt in to the Creative Center when TikTok is named, since without a key it is the only route."""
        named = _spelled(given.get("platform") or []) if isinstance(given, dict) else []
        if "tiktok" in (_OTHER_NAMES.get(name, name) for name in named):
            return {"creative_center": True, **given}
        return given

    @field_validator("platform", mode="before")
    @classmethod
    def _read_platforms(cls, value: object) -> list[str]:
        return _chosen(value, PLATFORMS)

    @field_validator("region", mode="before")
    @classmethod
    def _read_regions(cls, value: object) -> list[str]:
        from phonenumbers import SUPPORTED_REGIONS

        regions = [{"UK": "GB", "USA": "US"}.get(name.upper(), name.upper()) for name in split_list(value)]
        if not SUPPORTED_REGIONS.issuperset(regions):
            raise ValueError("expected two-letter country codes, such as US or JP")
        return list(dict.fromkeys(regions))

    @field_validator("themes", mode="before")
    @classmethod
    def _read_themes(cls, value: object, info: ValidationInfo) -> list[str]:
        if str(value).lower() == "none":
            return []
        return _chosen(value, theme_finder((info.context or {})["config"].file).names)

    @field_validator("channel", mode="before")
    @classmethod
    def _read_channels(cls, value: object) -> list[str]:
        return split_list(value)

    @field_validator("hashtag", mode="before")
    @classmethod
    def _read_hashtags(cls, value: object) -> list[str]:
        tags = [tag.lstrip("#＃").replace(" ", "") for tag in split_list(value)]
        if not all(tag and not re.search(r"[!-/:-@\[-^`{-~]", tag) for tag in tags):
            raise ValueError("a hashtag has only letters, digits and underscores")
        return tags
