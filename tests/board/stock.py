"""Made-up material for the board's tests, and a reader of its pages."""

from datetime import timedelta

from parsel import Selector

from satirescout.records import Grade
from satirescout.records.run import Run, SourceReport
from tests.reports.libraries import post, store, tale
from tests.support.scenes import NOW

HOSTILE = 'AITA for <img src=x onerror="window.ran=1"><script>window.ran=1</script> {{ 7*7 }}?'
PAGES = ["/", "/picks", "/holds", "/library", "/trends", "/health", "/story?id=hostile", "/story?id=flagged"]
HARM = " Later he told me he wanted to kill himself."
MORE_HARM = "\n\nEdit: I am going to kill myself tonight."
PASSWORD = "a made-up passphrase"


def stock(library):
    store(
        library,
        post("plain", title="AITA for keeping the ladder?"),
        post(
            "other", subreddit="tifu", title="TIFU by flying", selftext=tale("other") + " It was a zeppelin."
        ),
        post("hostile", title=HOSTILE, selftext=f"{tale('hostile')} {HOSTILE} {'w' * 300}"),
        flagged("flagged"),
    )
    return library


def flagged(post_id, added="", hours_later=0, **fields):
    """A held post, as a crawl finds it some hours after the first."""
    story = post(
        post_id, **{"title": f"AITA over {post_id}?", "selftext": tale(post_id) + HARM + added} | fields
    )
    story.source.crawl_time = f"{NOW + timedelta(hours=hours_later):%Y-%m-%dT%H:%M:%SZ}"
    return story


def add_run(library, day, *sources, total=None, spider="reddit", **arguments):
    grade = Grade(rubric="reddit", total=total, letter=None, coverage=1, dimensions={}, findings=[])
    sources = [SourceReport(**{"status": "ok", "reason": "served"} | each) for each in sources]
    run_id, started = f"run{library.runs.count()}", f"2026-01-{day:02}T06:00:00Z"
    library.runs.add(
        Run(
            run_id=run_id,
            spider=spider,
            started_at=started,
            arguments=arguments,
            sources=sources,
            grade=grade,
        )
    )


def read(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return Selector(response.text)


def ids(page):
    return page.css("article::attr(data-id)").getall()


def text_of(selection):
    return " ".join(" ".join(selection.xpath("string()").getall()).split())


def send(client, page, button, **typed):
    """Send a form as a browser without JavaScript does."""
    [pressed] = page.css(button)
    form = pressed.xpath("ancestor::form")
    fields = {each.attrib["name"]: each.attrib.get("value", "") for each in form.css("input")}
    if "name" in pressed.attrib:
        fields[pressed.attrib["name"]] = pressed.attrib["value"]
    return client.post(form.attrib["action"], data=fields | typed, headers={"Origin": "http://localhost"})


def press(client, page, button, **typed):
    response = send(client, page, button, **typed)
    assert response.status_code == 303
    return read(client, response.location)
