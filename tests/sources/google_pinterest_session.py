"""Drives a route of Google or Pinterest by hand, against a stand-in or a list of answers."""

from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlsplit

from hypothesis import strategies as st

from satirescout.sources.exchange import Answer
from satirescout.sources.trends.model import Query
from tools.standin.server import Reply, Seen

NOW = datetime(2026, 3, 20, 12, tzinfo=UTC)


def in_turn(*replies):
    waiting = iter(replies)
    return lambda seen: reply if isinstance(reply := next(waiting), Reply) else Reply(reply)


def json_values(*words):
    leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(words)
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(words), inner),
        max_leaves=8,
    )


class Run:
    def __init__(self, route, service, region="US", **query):
        self.route, self.service = route, service
        self.asks, self.spent, self.misses, self.remarks, self.found = [], [], [], [], []
        try:
            self._gather(Query(region, NOW, **query)).send(None)
        except StopIteration:
            return
        raise AssertionError("the route waited for something other than its session")

    async def _gather(self, query):
        self.found = [one async for one in self.route.gather(query, self)]

    async def fetch(self, ask):
        self.asks.append(ask)
        url, headers = urlsplit(ask.url), {name.lower(): value for name, value in ask.headers.items()}
        query = dict(parse_qsl(url.query))
        reply = self.service(Seen(0, ask.method, url.hostname, url.path, query, headers, ask.body))
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        answer = Answer(body, ask.url, reply.status, {k.lower(): v for k, v in reply.headers.items()})
        if refusal := self.route.recognise(answer):
            raise refusal
        return answer

    def spend(self, quota, item=None):
        self.spent.append(quota)

    def missed(self, part, refusal):
        self.misses.append((part, refusal.code))

    def remark(self, text):
        self.remarks.append(text)
