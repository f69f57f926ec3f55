import hashlib
import hmac
import json
import time
from base64 import b64decode

import pytest

from satirescout.core.config import Config
from satirescout.core.errors import OutputError
from satirescout.records.run import SourceReport
from satirescout.reports.shortlist import webhook
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.shortlist.webhook import post_digest
from tests.support.scenes import NOW
from tools.standin.server import Reply, json_reply

FEISHU, SLACK = "/open-apis/bot/v2/hook/made-up-token", "/services/T0/B0/made-up-token"
OTHER = "/send?key=made-up-token"
CUT = SourceReport(name="dump.zst", status="failed", reason="cut", read=3, unreadable=40)
SHORTLIST = Shortlist(entries=[], made_at=NOW, held=0, failed=[CUT], trends=None)


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(webhook, "sleep", waited.append)
    return waited


@pytest.fixture
def send(serve, waits):
    def send(path, *replies, **settings):
        queue = list(replies)
        chat = serve(lambda seen: queue.pop(0) if len(queue) > 1 else queue[0])
        post_digest(SHORTLIST, Config(webhook_url=f"http://127.0.0.1:{chat.port}{path}", **settings))
        return [json.loads(seen.body) for seen in chat.seen]

    return send


@pytest.mark.parametrize(
    ("path", "busy", "success", "waited"),
    [
        (FEISHU, json_reply({"code": 11232, "msg": "frequency limited"}), json_reply({"code": 0}), 2),
        (FEISHU, Reply('{"code": 11232}', status=400), json_reply({"StatusCode": 0}), 2),
        (SLACK, Reply("rate_limited", status=429, headers={"Retry-After": "7"}), Reply("ok"), 7),
        (OTHER, Reply("<html>", status=502), Reply(""), 2),
    ],
)
def test_a_busy_service_is_asked_again(send, waits, path, busy, success, waited):
    first, second = send(path, busy, success)
    assert (first, waits) == (second, [waited])
    assert "dump.zst (partly read, 40 of 43 entries unreadable)" in json.dumps(first)


@pytest.mark.parametrize(
    ("path", "reply", "said"),
    [
        (OTHER, json_reply({"errcode": 40008, "errmsg": "invalid message type"}), "40008 .invalid message"),
        (OTHER, json_reply({"ok": False, "error": "no made-up-token"}), "200 .no …"),
        (SLACK, Reply("<html>Sign in to the guest network</html>"), "200 with a web page"),
        (SLACK, Reply(""), "200 .and nothing more"),
        (SLACK, Reply("channel_is_archived\x1b[2J", status=410), "410 .channel_is_archived"),
        (SLACK, Reply("", status=429, headers={"Retry-After": "3600"}), "429"),
        (FEISHU, Reply("ok"), "200 .ok"),
        (FEISHU, json_reply({"code": 19021, "msg": "sign match fail"}), "SATIRESCOUT_WEBHOOK_SECRET"),
    ],
)
def test_only_the_services_own_success_counts(send, waits, path, reply, said):
    with pytest.raises(OutputError, match=said) as raised:
        send(path, reply)
    assert ("made-up-token" in str(raised.value), str(raised.value).isprintable(), waits) == (False, True, [])


def test_a_service_that_stays_down_is_given_up(send):
    with pytest.raises(OutputError, match="in 5 tries: it answered 503"):
        send(SLACK, Reply("down", status=503))


def test_a_feishu_message_is_signed_by_the_real_clock(send):
    (message,) = send(FEISHU, json_reply({"code": 0}), webhook_secret="made-up-secret", fixed_now=NOW)
    expected = hmac.new(f"{message['timestamp']}\nmade-up-secret".encode(), digestmod=hashlib.sha256)
    assert b64decode(message["sign"]) == expected.digest()
    assert abs(int(message["timestamp"]) - time.time()) < 3600


def test_a_malformed_address_is_named_without_its_secret():
    with pytest.raises(OutputError, match="did not take the digest") as raised:
        post_digest(SHORTLIST, Config(webhook_url="http://[127.0.0.1/made-up-token"))
    assert "made-up-token" not in str(raised.value)
