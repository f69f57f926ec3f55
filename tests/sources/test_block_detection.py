"""The pages written out here are made up."""

import pytest

from satirescout.sources.block_detection import detect_block_page, refuse_status
from satirescout.sources.exchange import SourceResponse


def page(title, body="", status=200):
    return SourceResponse(
        f"<html><head><title>{title}</title></head><body>{body}</body></html>".encode(), status=status
    )


@pytest.mark.parametrize("status", [200, 403, 503])
def test_a_real_challenge_is_named_at_any_status(corpus, status):
    body = (corpus / "satire" / "standin_cloudflare_challenge.html").read_bytes()
    refusal = detect_block_page(SourceResponse(body, status=status))
    assert (refusal.code, refusal.retryable, refusal.site_wide) == ("challenge", False, True)


def test_no_real_page_or_feed_is_taken_for_a_block_page(corpus):
    walled = [
        path.name
        for path in (corpus / "satire").iterdir()
        if path.is_file() and detect_block_page(SourceResponse(path.read_bytes()))
    ]
    assert walled == ["standin_cloudflare_challenge.html"]


def test_block_pages_and_challenge_headers():
    assert detect_block_page(page("Attention Required! | Cloudflare", status=403)).code == "blocked"
    assert detect_block_page(SourceResponse(b"", headers={"cf-mitigated": "challenge"})).code == "challenge"


def test_an_article_with_a_block_pages_words_and_an_outage_are_not_blocks():
    assert detect_block_page(page("Access Denied To Man's Own Fridge", "<article>It hums.</article>")) is None
    assert detect_block_page(page("Just A Moment, Says Plumber", "<p>He left.</p>" * 300)) is None
    assert detect_block_page(page("Bad gateway", '<div id="cf-error-details"></div>', 502)) is None


@pytest.mark.parametrize(
    ("status", "code", "retryable"),
    [
        (400, "rejected", False),
        (403, "forbidden", True),
        (404, "not_found", False),
        (408, "timeout", True),
        (429, "rate_limited", True),
        (522, "server_error", True),
    ],
)
def test_plain_statuses(status, code, retryable):
    refusal = refuse_status(SourceResponse(b"", status=status), "The Daily Fib")
    assert (refusal.code, refusal.retryable) == (code, retryable)
    assert "The Daily Fib" in refusal.cause


def test_success_and_redirects_are_not_refused():
    assert [refuse_status(SourceResponse(b"", status=status), "x") for status in (200, 301)] == [None, None]
