"""Write the shortlist as one chat message, in Slack's or Feishu's format."""

from typing import Any

from satirescout.core.config import Language
from satirescout.core.files.sanitize import without_controls
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.documents import readable_title
from satirescout.reports.shortlist.entries import Entry
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.templating import clipped, web_link

# A chat refuses or cuts a long message.
_MOST_ENTRIES, _LONGEST_TITLE, _LONGEST_SYNOPSIS = 20, 200, 160
_SLACK_SIGNS = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def digest(shortlist: Shortlist, service: str, lang: Language) -> dict[str, Any]:
    """Scraped text cannot mention anyone or make a link: Slack's is escaped, and Feishu's goes in text nodes."""
    t = Phrases(lang)
    title = f"{t('shortlist.title')} · {shortlist.made_at:%Y-%m-%d}"
    notices = [t("common.made_up")] * shortlist.made_up
    if shortlist.failed:
        names = [f"{clipped(source.name, 60)} ({t.source_state(source)})" for source in shortlist.failed]
        notices.append(t("shortlist.failed", names=clipped(without_controls(t.listed(names)), 1000)))
    if not shortlist.entries:
        notices.append(t("shortlist.none"))
    lines = [
        (
            f"{rank}. ",
            clipped(" ".join(without_controls(readable_title(entry, t)).split()), _LONGEST_TITLE),
            web_link(entry.source_url),
            f" — {entry.reasons[0]}{_synopsis(entry)}",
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
        rank
        + (f"<{url}|{text.translate(_SLACK_SIGNS)}>" if url else text.translate(_SLACK_SIGNS))
        + reason.translate(_SLACK_SIGNS)
        for rank, text, url, reason in lines
    ]
    heading = [f"*{title}*", *(notice.translate(_SLACK_SIGNS) for notice in notices)]
    return {"text": "\n".join(heading + listed), "unfurl_links": False}


def _synopsis(entry: Entry) -> str:
    synopsis = entry.card.generated and entry.card.generated.synopsis
    return f"\n{clipped(without_controls(synopsis), _LONGEST_SYNOPSIS)}" if synopsis else ""
