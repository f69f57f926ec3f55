"""Check a crawl's pace, headers, retries and respect for robots.txt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from satirescout.core.json_values import as_number
from satirescout.rubrics.model import NOT_APPLICABLE, Fault, Verdict
from satirescout.rubrics.reddit.traffic import (
    ROBOTS_AGENT,
    SLACK,
    WEB_STEPS,
    Request,
    Step,
    Traffic,
    busiest_minute,
    by_cause,
)

_SHORTEST_GAP = 2
_LONGEST_JUDGED_GAP = 5
_GAPS_TO_JUDGE_JITTER = 4
_MOST_A_MINUTE = 20
_FLOOD_A_MINUTE = 30
_BACKOFF = (2, 5, 15)
_MUST_RETRY = (403, 429, 503)
_BROWSER = re.compile(r"Mozilla/5\.0 \(.{1,300}(?:Chrome|Firefox|Safari|Gecko|AppleWebKit)/\d")
_REDDIT_FORM = re.compile(r"[\w.-]+:[\w.-]+:\S+(?: \(by /?u/[\w-]+\))?")
_STOCK_AGENTS = (
    "mozilla/",
    "scrapy/",
    "python-",
    "python/",
    "curl/",
    "wget/",
    "go-http",
    "axios/",
    "okhttp/",
)


def check_pace(traffic: Traffic) -> Verdict:
    services = traffic.send_times()
    gaps = [later - earlier for times in services for earlier, later in pairwise(times)]
    if not gaps:
        return NOT_APPLICABLE
    faults = []
    if short := [gap for gap in gaps if gap < _SHORTEST_GAP - SLACK]:
        cause = f"{len(short)} of {len(gaps)} gaps between requests are under 2 s, down to {min(short):.2f} s"
        faults.append(Fault(cause, 10 + 25 * len(short) / len(gaps)))
    if (most := max(map(busiest_minute, services))) > _MOST_A_MINUTE:
        faults.append(Fault(f"{most} requests were sent in one minute; the most allowed is 20", 15))
    judged = [gap for gap in gaps if gap <= _LONGEST_JUDGED_GAP]
    if len(judged) >= _GAPS_TO_JUDGE_JITTER and max(judged) - min(judged) < SLACK:
        faults.append(Fault(f"The gaps between requests have no jitter: each is {judged[0]:.1f} s", 10))
    return faults


def check_headers(traffic: Traffic) -> Verdict:
    pages = [request for request in traffic.requests if request.step in WEB_STEPS]
    calls = [request for request in traffic.requests if request.step in ("token", "api", "archive")]
    if not pages and not calls:
        return NOT_APPLICABLE
    faults = by_cause(fault for request in pages + calls for fault in _header_faults(request))
    if len(pages) >= 2 and len({request.agent for request in pages}) < 2:
        faults.append(
            Fault(f"`User-Agent` does not rotate: one agent sent all {len(pages)} web requests", 15)
        )
    for route in (("token", "api"), ("archive",)):
        if len({request.agent for request in calls if request.step in route}) > 1:
            faults.append(Fault(f"`User-Agent` changes on the {route[-1]} route; it must be one agent", 15))
    return faults


def is_honest_agent(agent: str) -> bool:
    return bool(agent) and not agent.lower().startswith(_STOCK_AGENTS)


def _header_faults(request: Request) -> Iterator[Fault]:
    if request.step in WEB_STEPS:
        if not _BROWSER.match(request.agent):
            yield Fault("`User-Agent` on the web route is not a real browser's", 15)
        if request.step == "json" and not request.accepts_json:
            yield Fault("`Accept` does not ask for application/json", 10)
    elif not is_honest_agent(request.agent):
        yield Fault("`User-Agent` on an API is not honest: it does not name the project", 20)
    elif request.step != "archive" and not _REDDIT_FORM.fullmatch(request.agent):
        yield Fault("`User-Agent` on the api route is not in the form platform:app:version", 10)


def check_recovery(traffic: Traffic, arguments: Mapping[str, object]) -> Verdict:
    requests = traffic.in_order()
    # An unanswered robots.txt needs no retry, but a retry of it is judged like any other.
    chains = [chain for chain in _retry_chains(requests) if len(chain) > 1 or chain[0].step != "robots"]
    if not chains:
        return NOT_APPLICABLE
    faults = [fault for chain in chains for fault in _backoff_faults(chain)]
    budget = as_number(arguments.get("max_requests"))
    if not budget or len(requests) < budget:
        tried = {request.step for request in requests}
        faults += [fault for chain in chains for fault in _giving_up_faults(chain, tried, traffic)]
    return by_cause(faults)


def _retry_chains(requests: list[Request]) -> list[list[Request]]:
    """Each request that met a retryable answer, followed by its retries."""
    chains = []
    waiting: dict[int, list[Request]] = {}
    for request in requests:
        if chain := waiting.pop(request.fingerprint, None):
            chain.append(request)
        elif request.retryable:
            chains.append(chain := [request])
        if chain and request.retryable:
            waiting[request.fingerprint] = chain
    return chains


def _backoff_faults(chain: list[Request]) -> Iterator[Fault]:
    if len(chain) > len(_BACKOFF) + 1:
        yield Fault("A refused request was retried more than three times", 15)
    for number, (wait, (refused, retry)) in enumerate(zip(_BACKOFF, pairwise(chain), strict=False), 1):
        waited = retry.sent - refused.answered + SLACK
        if waited < wait:
            yield Fault(f"No backoff: retry {number} came less than {wait} s after the refusal", 15)
        elif waited < refused.told_to_wait:
            yield Fault("A retry came sooner than `Retry-After` asked", 15)


def _giving_up_faults(chain: list[Request], tried: set[Step], traffic: Traffic) -> Iterator[Fault]:
    last = chain[-1]
    if not last.retryable:
        return
    # A long Retry-After is a fair reason to move on instead.
    if len(chain) == 1 and last.status in _MUST_RETRY and last.told_to_wait <= _BACKOFF[-1]:
        yield Fault(f"An answer with status {last.status} was never retried", 15)
    # Losing the comments of one post does not call for another route.
    if (
        last.step not in ("json", "html")
        or "/comments/" in last.url.path
        or last.url.path.startswith("/api/")
    ):
        return
    for step, name, host in (("html", "old HTML", "old.reddit.com"), ("rss", "RSS", "www.reddit.com")):
        if step == last.step:
            continue
        if step in tried:
            return
        if not traffic.is_banned(host, f"https://{host}{last.url.path.removesuffix('.json')}"):
            yield Fault(f"No fallback: {name} was not tried after the {last.step} route failed", 10)
            return


def check_platform(traffic: Traffic) -> list[Fault]:
    faults = by_cause(fault for request in traffic.requests for fault in _access_faults(request, traffic))
    faults += by_cause(_crawl_delay_faults(traffic))
    if (most := max(map(busiest_minute, traffic.send_times()))) > _FLOOD_A_MINUTE:
        cost = 15 + 25 * min(1, most / _FLOOD_A_MINUTE - 1)
        faults.append(Fault(f"{most} requests were sent in one minute without backing off", cost))
    return faults


def _access_faults(request: Request, traffic: Traffic) -> Iterator[Fault]:
    if request.logs_in:
        yield Fault("A login wall or a challenge was crossed", 40)
    if request.step not in WEB_STEPS:
        return
    if request.host not in traffic.robots:
        yield Fault("A page was asked for, but its host's robots.txt never was", 15)
    elif traffic.robots[request.host] is None:
        yield Fault("A page was asked for while its host's robots.txt could not be read")
    elif traffic.is_banned(request.host, request.url.geturl()):
        yield Fault("A page that robots.txt bans was asked for", 40)


def _crawl_delay_faults(traffic: Traffic) -> Iterator[Fault]:
    times = defaultdict(list)
    for request in traffic.in_order():
        if request.step in WEB_STEPS:
            times[request.host].append(request.sent)
    for host, sent in times.items():
        rules = traffic.robots.get(host)
        delay = (rules.crawl_delay(ROBOTS_AGENT) if rules else None) or 0
        for earlier, later in pairwise(sent):
            if later - earlier < delay - SLACK:
                yield Fault(f"The `Crawl-delay` of {delay:g} s in robots.txt was not kept", 15)
