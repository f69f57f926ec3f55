import pytest

from satirescout.sources.reddit.endpoints import ARCHIVE_HOST, token_request
from satirescout.sources.reddit.refusals import detect_refusal
from tests.sources.reddit.made_up import FEED, SEARCH_PAGE, answer, listing, row

ARCHIVE = f"https://{ARCHIVE_HOST}/api/posts/search"
ROBOTS = "https://www.reddit.com/robots.txt"
BLOCK = b"<body><p>You've been blocked by network security.</p></body>"


def redirect(location):
    return answer(b"", status=302, headers={"location": location})


@pytest.mark.parametrize(
    ("given", "code", "flag"),
    [
        (answer({"reason": "private", "error": 403}, status=403), "private", "final"),
        (answer({"reason": "banned", "error": 404}, status=404), "banned", "final"),
        (answer({"reason": "gated", "error": 403}, status=403), "gated", "final"),
        (answer({"reason": "novel", "error": 403}, status=403), "closed", "final"),
        (answer(b"<title>AITAH: private</title>", status=403), "private", "final"),
        (redirect("/subreddits/search.json?q=x"), "unknown_subreddit", "final"),
        (redirect("https://old.reddit.com/login/?dest=x"), "login_wall", "site_wide"),
        (redirect("https://old.reddit.com/over18?dest=x"), "age_gate", None),
        (answer(b'<html><form><input type="password"></form></html>'), "login_wall", "site_wide"),
        (answer(BLOCK), "blocked", "site_wide"),
        (answer(BLOCK, status=429), "blocked", "site_wide"),
        (answer(BLOCK, url=ROBOTS), "blocked", "site_wide"),
        (answer(b" \n"), "soft_block", "site_wide"),
        (answer({"error": "invalid_grant"}, url=token_request("a", "b").url), "bad_token", "site_wide"),
        (answer({"message": "Forbidden", "error": 403}, status=403), "forbidden", "retryable"),
        (answer({"message": "Too Many Requests", "error": 429}, status=429), "rate_limited", "retryable"),
        (answer(b"", status=503), "server_error", "retryable"),
        (answer(b"", status=404, url="https://www.reddit.com/r/x/hot.rss"), "not_found", None),
        (
            answer({"data": None, "error": "Timeout. Slow"}, status=422, url=ARCHIVE),
            "archive_timeout",
            "retryable",
        ),
        (answer({"data": None, "error": "Slow"}, status=429, url=ARCHIVE), "rate_limited", "retryable"),
        (answer({"data": None, "error": "Bad\x1b field."}, status=400, url=ARCHIVE), "archive_error", None),
    ],
)
def test_each_refusal_is_named_with_what_follows_from_it(given, code, flag):
    refusal = detect_refusal(given)
    assert refusal.code == code
    assert {name for name in ("final", "site_wide", "retryable") if getattr(refusal, name)} == {flag} - {None}
    assert str(refusal).isprintable()
    assert ".." not in str(refusal)


@pytest.mark.parametrize(
    "given",
    [
        redirect("https://www.reddit.com/r/login/hot.json"),
        redirect("http://[broken"),
        answer(b"", url=ROBOTS),
        answer({"data": []}, url=ARCHIVE),
        answer(
            listing(row(selftext='blocked by network security <input name="js_challenge">', title="error"))
        ),
        answer(SEARCH_PAGE),
        answer(FEED),
    ],
)
def test_what_only_looks_like_a_refusal(given):
    assert detect_refusal(given) is None
