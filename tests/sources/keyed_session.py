"""Drives a keyed trend route by hand, against a stand-in service or canned bodies."""

import json
from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlsplit

from hypothesis import strategies as st

from satirescout.sources.exchange import Answer, Refusal
from satirescout.sources.trends.model import Query
from tools.standin.server import Reply, Seen

NOW = datetime(2026, 3, 31, 15, 30, tzinfo=UTC)


class KeyedSession:
    def __init__(self, route, service, room=None):
        self.route, self.service, self.room = route, service, room
        self.seen, self.spent, self.misses, self.remarks, self.memory = [], [], [], [], {}

    def run(self, **query):
        query = Query("US", NOW, keys={key: f"my-{key}" for key in self.route.keys}, **query)

        async def collect():
            return [row async for row in self.route.gather(query, self)]

        try:
            collect().send(None)
        except StopIteration as finished:
            return finished.value
        raise AssertionError("the route waited on something other than its session")

    async def fetch(self, ask):
        url = urlsplit(ask.url)
        self.seen.append(Seen(0, ask.method, url.netloc, url.path, dict(parse_qsl(url.query)), {}, ask.body))
        reply = self.service(self.seen[-1])
        answer = Answer(reply.body.encode(), ask.url, reply.status)
        if refusal := self.route.recognise(answer):
            raise refusal
        return answer

    def spend(self, quota, item=None):
        if len(self.spent) == self.room:
            raise Refusal("quota_spent", "No room is left", "Wait")
        self.spent.append((quota, item))

    def recall(self, key):
        return self.memory.get(key)

    def remember(self, key, value):
        self.memory[key] = value

    def missed(self, part, refusal):
        self.misses.append((part, refusal.code))

    def remark(self, text):
        self.remarks.append(text)


def canned(*bodies):
    """Answers in turn, the last one for ever. A body is a file's path or a JSON value."""
    queue = [body.read_text("utf-8") if hasattr(body, "read_text") else json.dumps(body) for body in bodies]
    return lambda seen: Reply(queue.pop(0) if len(queue) > 1 else queue[0])


def any_json(*names):
    leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12)
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(names), inner),
        max_leaves=8,
    )
