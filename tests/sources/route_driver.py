"""Runs one trend route against a stand-in service, with no network and no event loop."""

import json
from urllib.parse import parse_qsl, urlsplit

from hypothesis import strategies as st

from satirescout.sources.exchange import Answer, Refusal
from tools.standin.server import Seen


class Run:
    """The route's Session. `found` holds what the route yielded."""

    def __init__(self, route, query, service, allowance=0):
        self.route, self.query, self.service, self.allowance = route, query, service, allowance
        self.seen, self.misses, self.remarks, self.found, self.spent = [], [], [], [], []
        try:
            self._gather().send(None)
        except StopIteration:
            return
        raise AssertionError("the route awaited something other than its session")

    async def _gather(self):
        self.found = [row async for row in self.route.gather(self.query, self)]

    async def fetch(self, ask):
        url = urlsplit(ask.url)
        headers = {name.lower(): value for name, value in ask.headers.items()}
        query = dict(parse_qsl(url.query))
        self.seen.append(
            Seen(self.query.now.timestamp(), ask.method, url.netloc, url.path, query, headers, ask.body)
        )
        reply = self.service(self.seen[-1])
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        answer = Answer(body, ask.url, reply.status, reply.headers)
        if refusal := self.route.recognise(answer):
            raise refusal
        return answer

    def spend(self, quota, item=None):
        if len(self.spent) >= self.allowance:
            raise Refusal("quota_spent", "no room", "Wait")
        self.spent.append(quota)

    def missed(self, part, refusal):
        self.misses.append((part, refusal.code))

    def remark(self, text):
        self.remarks.append(text)


def assert_follows_spec(seen, spec_file, path):
    spec = json.loads(spec_file.read_text())
    assert spec["servers"][0]["url"].endswith(seen.host)
    shared = spec.get("components", {}).get("parameters", {})
    declared = [
        shared[entry["$ref"].rpartition("/")[2]] if "$ref" in entry else entry
        for entry in spec["paths"][path][seen.method.lower()]["parameters"]
    ]
    parameters = {entry["name"]: entry for entry in declared if entry["in"] == "query"}
    for name, entry in parameters.items():
        assert not entry["required"] or name in seen.query or name.lower() in seen.headers
    for name, value in seen.query.items():
        schema = parameters[name]["schema"]
        assert value in schema.get("enum", [value])
        if "items" in schema:
            assert set(value.split(",")) <= set(schema["items"]["enum"])
        if "maximum" in schema:
            assert schema["minimum"] <= int(value) <= schema["maximum"]


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


def damaged(value):
    """`value` with one part, at any depth, replaced by any JSON."""
    if isinstance(value, dict) and value:
        parts = [damaged(part).map(lambda new, key=key: {**value, key: new}) for key, part in value.items()]
    elif isinstance(value, list) and value:
        parts = [damaged(value[-1]).map(lambda new: [*value[:-1], new])]
    else:
        parts = []
    return st.one_of(*parts, ANY_JSON)
