"""Say what to do about a failed source, and write the command that crawls that source alone again."""

import re
import shlex
from pathlib import PureWindowsPath

from satirescout.records.run import RECHECK_RUN
from satirescout.reports.source_health import SourceHealth

# By the code that opens a source's reason.
_REMEDIES = {
    "name": "not_found no_posts no_sections bad_channel bad_hashtag unsupported_region moved",
    "key": "bad_key bad_token no_permission no_key",
    "quota": "quota_spent rate_limited page_cap",
    "closed": "age_gate banned blocked challenge closed forbidden login_required login_wall private "
    "quarantined robots soft_block access_denied",
    "outage": "archive_error bad_certificate connection_lost cut_off maintenance network_error "
    "robots_unreadable server_error timeout",
}
_BY_CODE = {code: remedy for remedy, codes in _REMEDIES.items() for code in codes.split()}
_UNOPENED = ("does not exist", "is a folder", "cannot be read:")
# The arguments that each name sources of their own.
_SOURCE_LISTS = ("file", "subreddit", "post", "site", "feed", "platform", "community")


def remedy_for(source: SourceHealth) -> str:
    """Return the name of a phrase in the `remedy` table."""
    report = source.report
    if source.run.arguments.get("file"):
        if any(sign in report.reason for sign in _UNOPENED):
            return "missing_file"
        return "cut_file" if report.state == "partly_read" or "is cut short" in report.reason else "bad_file"
    if report.state == "stale":
        return "stale"
    codes = re.findall(r"\b([a-z_]+): ", report.reason)
    return next((_BY_CODE[code] for code in codes if code in _BY_CODE), "other")


def repeat_command(source: SourceHealth) -> str | None:
    """Return None for a spider of the user's own project, which only they know how to run."""
    from scrapy.spiderloader import SpiderLoader

    from satirescout.runner import project_settings

    run = source.run
    if run.spider == RECHECK_RUN:
        return "satirescout scout"
    try:
        spider = SpiderLoader.from_settings(project_settings({})).load(run.spider)
    except KeyError:
        return None
    fields = spider.arguments_model.model_fields  # type: ignore[attr-defined]
    # With a file, the limit's default is none.
    defaults = {name: field.default for name, field in fields.items()} | (
        {"limit": 0} if run.arguments.get("file") else {}
    )
    arguments = {name: value for name, value in run.arguments.items() if name in fields}
    words = ["satirescout", "crawl", run.spider]
    for name, value in _for_one_source(arguments, source.report.name).items():
        if value not in (None, []) and value != defaults[name]:
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            words += ["-a", f"{name}={text.lower() if isinstance(value, bool) else text}"]
    return shlex.join(words)


def _for_one_source(arguments: dict[str, object], name: str) -> dict[str, object]:
    for argument in _SOURCE_LISTS:
        values = arguments.get(argument)
        named = [
            each
            for each in (values if isinstance(values, list) else ())
            if name in (each, PureWindowsPath(each).name)
        ]
        if named:
            # Beside a file, the other lists are filters.
            others = {} if argument == "file" else dict.fromkeys(set(_SOURCE_LISTS) & arguments.keys())
            return arguments | others | {argument: named}
    return arguments
