"""Render Jinja templates that escape scraped text, in HTML and in Markdown."""

import re
from functools import cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from satirescout.core.config import Language
from satirescout.core.files.sanitize import without_controls
from satirescout.reports.i18n import Phrases

_MARKDOWN_SIGNS = re.compile(
    r"[\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=\w):(?=//)|(?i:(?<=\bwww)\.)"
)
_ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;"})


class Markdown(str):
    """Text that is already safe."""


def clipped(text: str, most: int = 300) -> str:
    """Truncate a text, by default to Reddit's longest title: a feed's can be as long as a story."""
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def web_link(url: str | None) -> str:
    """Return an http or https link as it is, and any other as empty."""
    url = (url or "").strip()
    return quote(url, safe="/:?#@!$&'()*+,;=%~[]") if re.match(r"https?://", url, re.I) else ""


def markdown_text(value: object) -> str:
    if isinstance(value, Markdown):
        return value
    text = " ".join(without_controls(str(value)).split())
    text = re.sub(r"&(?=#?\w+;)", "&amp;", _MARKDOWN_SIGNS.sub(r"\\\g<0>", text))
    return text.translate(_ENTITIES)


def markdown_link(text: str, url: str | None) -> Markdown:
    text, link = clipped(text), web_link(url)
    return Markdown(f"[{markdown_text(text)}](<{link}>)" if link else markdown_text(text))


def _html_text(value: object) -> object:
    return without_controls(value) if type(value) is str else value


@cache
def _environment(is_html: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("satirescout.reports"),
        autoescape=is_html,
        finalize=_html_text if is_html else markdown_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(clipped=clipped, web_link=web_link, link=markdown_link, ready=Markdown)
    return environment


def render(template: str, lang: Language, **values: Any) -> str:
    return _environment(template.endswith(".html")).get_template(template).render(t=Phrases(lang), **values)
