"""Mock the Stack Exchange API, with made-up questions in its wire format."""

import re
from dataclasses import dataclass, field
from typing import Any

from tools.standin.server import Reply, Seen, json_reply

Row = dict[str, Any]

_ANSWERS = re.compile(r"/2\.3/questions/([\d;]+)/answers")
_LAST_PAGE = 25


def _owner(number: int, site: str) -> Row:
    link = f"https://{site}.stackexchange.com/users/{number}/heron"
    return {"account_id": number, "display_name": f"Heron &amp; Co {number}", "link": link}


def question_row(number: int, site: str = "workplace", **fields: Any) -> Row:
    return {
        "question_id": number,
        "title": f"My manager&#39;s goose took desk {number}. What do I say?",
        "body": f"<p>It bit me on day {number}.</p>\n\n<p>My manager says that it outranks me.</p>\n",
        "link": f"https://{site}.stackexchange.com/questions/{number}/my-managers-goose",
        "owner": _owner(number, site),
        "tags": ["colleagues"],
        "score": 10 + number * 37 % 101,
        "view_count": 900,
        "answer_count": 2,
        "creation_date": 1_500_000_000 + 3600 * number,
        "content_license": "CC BY-SA 4.0",
    } | fields


def answer_rows(question: int, site: str = "workplace") -> list[Row]:
    common = {"question_id": question, "body": "<p>Put it in writing.</p>"}
    return [
        common | {"answer_id": 10 * question + n, "score": n, "owner": _owner(9000 + n, site)} for n in (2, 1)
    ]


def error_reply(number: int, name: str, message: str) -> Reply:
    return json_reply({"error_id": number, "error_name": name, "error_message": message}, 400)


@dataclass
class FakeStackExchange:
    sites: dict[str, list[Row]]
    page_size: int = 100
    quota: int = 300
    backoffs: list[float] = field(default_factory=list)
    """For the first replies, in turn."""

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host != "api.stackexchange.com":
            return None
        query, site = seen.query, seen.query.get("site", "")
        if self.quota <= 0:
            message = "too many requests from this IP, more requests available in 40000 seconds"
            return error_reply(502, "throttle_violation", message)
        self.quota -= 1
        if site not in self.sites:
            return error_reply(400, "bad_parameter", f"No site found for name `{site}`")
        if (page := int(query.get("page", 1))) > _LAST_PAGE:
            return error_reply(403, "access_denied", "page above 25 requires access token or app key")
        if asked := _ANSWERS.fullmatch(seen.path):
            rows = [row for number in asked[1].split(";") for row in answer_rows(int(number), site)]
        else:
            rows = [row for row in self.sites[site] if _matches(row, query)]
        rows.sort(key=lambda row: -row["score" if query["sort"] == "votes" else "creation_date"])
        shown = rows[(page - 1) * self.page_size : page * self.page_size]
        wrapper: Row = {"items": shown, "has_more": page * self.page_size < len(rows), "quota_max": 300}
        wrapper |= {"backoff": self.backoffs.pop(0)} if self.backoffs else {}
        return json_reply(wrapper | {"quota_remaining": self.quota})


def _matches(row: Row, query: dict[str, str]) -> bool:
    return (
        int(query.get("fromdate", 0)) <= row["creation_date"] <= int(query.get("todate", 2**33))
        and row["score"] >= int(query.get("min", -999))
        and set(filter(None, query.get("tagged", "").split(";"))) <= set(row["tags"])
    )
