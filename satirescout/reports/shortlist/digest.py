"""The shortlist as one chat message, for a Slack or Feishu webhook."""

import json
import urllib.request
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

from satirescout.core.config import Language
from satirescout.core.errors import OutputError
from satirescout.core.files.sanitize import json_bytes, without_controls
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.templating import clipped, web_link

_TIMEOUT = 20
# A chat refuses or cuts a long message.
_MOST_ENTRIES, _LONGEST_TITLE = 20, 200
_SLACK_SIGNS = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def digest(shortlist: Shortlist, service: str, lang: Language) -> dict[str, Any]:
    """Scraped text cannot mention anyone or make a link: Slack's is escaped, and Feishu's goes in text nodes."""
    t = Phrases(lang)
    title = f"{t('shortlist.title')} · {shortlist.made_at:%Y-%m-%d}"
    notices = [t("common.made_up")] * shortlist.made_up
    if shortlist.failed:
        names = clipped(without_controls(t.listed([source.name for source in shortlist.failed])))
        notices.append(t("shortlist.failed", names=names))
    if not shortlist.entries:
        notices.append(t("shortlist.none"))
    lines = [
        (
            f"{rank}. ",
            clipped(" ".join(without_controls(entry.title).split()), _LONGEST_TITLE),
            web_link(entry.source_url),
            f" — {entry.reasons[0]}",
        )
        for rank, entry in enumerate(shortlist.entries[:_MOST_ENTRIES], 1)
    ]
    if service == "feishu":
        content = [[{"tag": "text", "text": notice}] for notice in notices] + [
            [
                {"tag": "text", "text": rank},
                {"tag": "a", "text": text, "href": url} if url else {"tag": "text", "text": text},
                {"tag": "text", "text": reason},
            ]
            for rank, text, url, reason in lines
        ]
        locale = "zh_cn" if lang == "zh" else "en_us"
        return {"msg_type": "post", "content": {"post": {locale: {"title": title, "content": content}}}}
    listed = [
        rank + (f"<{url}|{text.translate(_SLACK_SIGNS)}>" if url else text.translate(_SLACK_SIGNS)) + reason
        for rank, text, url, reason in lines
    ]
    heading = [f"*{title}*", *(notice.translate(_SLACK_SIGNS) for notice in notices)]
    return {"text": "\n".join(heading + listed), "unfurl_links": False}


def service_of(url: str) -> str:
    return "feishu" if "/open-apis/bot/" in url else "slack"


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def post_digest(shortlist: Shortlist, url: str, lang: Language) -> None:
    """The URL is itself a secret, so an error names only its host."""
    body = json_bytes(digest(shortlist, service_of(url), lang))
    failed = "the webhook did not take the digest"
    try:
        failed = f"the webhook at {urlsplit(url).hostname} did not take the digest"
        request = urllib.request.Request(url, body, {"Content-Type": "application/json; charset=utf-8"})
        with urllib.request.build_opener(_NoRedirects).open(request, timeout=_TIMEOUT) as response:
            answer = response.read(4096)
    except HTTPError as error:
        error.close()
        raise OutputError(f"{failed}: it answered {error.code}") from None
    except (OSError, HTTPException, ValueError) as error:
        raise OutputError(f"{failed}: {getattr(error, 'reason', type(error).__name__)}") from None
    try:
        code = json.loads(answer).get("code")
    except (ValueError, AttributeError):
        return
    if code:  # Feishu refuses with status 200.
        raise OutputError(f"{failed}: it answered code {code}")
