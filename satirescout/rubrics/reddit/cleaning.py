"""Check `cleaning`: filters held, no duplicates, and nothing missing."""

from collections import Counter

from satirescout.core.json_values import as_number, as_text
from satirescout.records.deleted import is_deleted
from satirescout.rubrics.model import NOT_APPLICABLE, Fault, RunFacts, Skip, Verdict
from satirescout.rubrics.reddit.post import Post

_ENOUGH = 0.8


def check_filters(post: Post) -> Verdict:
    """`min_score` and NSFW depend on what was asked for, so the run judges them."""
    if not post.has_text:
        return Skip("the record has no text")
    texts = [
        ("source.author", as_text(post.source.get("author"))),
        ("content.title", post.title),
        ("content.selftext", post.selftext),
    ]
    texts += [("comments[].author", as_text(comment.get("author"))) for comment in post.comments]
    texts += [("comments[].body", body) for body in post.bodies]
    return [Fault(f"`{field}` is deleted or removed", 15) for field, text in texts if is_deleted(text)]


def check_completeness(post: Post) -> Verdict:
    faults = post.gibberish(35)
    if post.title is None:
        faults.append(Fault("`content.title` is empty", 20))
    if post.content.get("link_post") is True:
        if post.selftext:
            faults.append(Fault("`content.link_post` is true, though the post has text", 10))
        elif not as_text(post.content.get("url")):
            faults.append(Fault("`content.url` is missing from a link post", 15))
    elif not post.selftext and not post.has_note_on("selftext"):
        faults.append(Fault("`content.selftext` is empty, with neither `link_post` nor a note", 15))
    return faults


class CleaningTally:
    """The cleaning checks that need every record, or the run's arguments."""

    def __init__(self, id_field: str = Post.id_field) -> None:
        self._id_field = id_field
        self._records = self._repeats = self._nsfw = 0
        self._ids: set[str] = set()
        self._scores: Counter[float | None] = Counter()

    def see(self, post: Post) -> None:
        self._records += 1
        self._nsfw += post.content.get("is_nsfw") is True
        self._scores[as_number(post.engagement.get("score"))] += 1
        if post.post_id:
            post_id = post.post_id.removeprefix("t3_")
            self._repeats += post_id in self._ids
            self._ids.add(post_id)

    def verdicts(self, run: RunFacts) -> dict[str, Verdict]:
        return {"filters": self._filters(run), "dedupe": self._dedupe(), "completeness": self._complete(run)}

    def _filters(self, run: RunFacts) -> Verdict:
        arguments = run.arguments or {}
        faults = []
        if self._nsfw and arguments.get("exclude_nsfw") is not False:
            cause = "`content.is_nsfw` is true, and no argument allows it"
            faults.append(self._fault(cause, self._nsfw, 10, 35))
        if (least := as_number(arguments.get("min_score"))) is not None:
            low = sum(count for score, count in self._scores.items() if (score or 0) < least)
            if low:
                faults.append(self._fault(f"`engagement.score` is under `min_score` {least:g}", low, 10, 35))
        return faults or NOT_APPLICABLE

    def _dedupe(self) -> Verdict:
        if not self._ids:
            return Skip(f"no record has a `{self._id_field}`")
        return [self._fault(f"`{self._id_field}` repeats", self._repeats, 10, 30)] if self._repeats else []

    def _complete(self, run: RunFacts) -> Verdict:
        faults = []
        for name, source in run.sources.items():
            if source.unreadable and source.status == "failed":
                total = source.read + source.unreadable
                cause = f"{name}: {source.unreadable} of {total} entries could not be read"
                faults.append(Fault(cause, 10, ceiling=100 * run.share_read))
                continue
            if source.asked and source.kept >= _ENOUGH * source.asked:
                continue
            failed = source.status == "failed"
            if source.asked and (failed or (source.status == "ok" and not source.exhausted)):
                missing = 1 - source.kept / source.asked
                cause = f"`limit`: {name} gave {source.kept} of the {source.asked} records asked for"
            elif failed:
                missing, cause = 0 if source.kept else 1, f"`limit`: {name} was not read to its end"
            else:
                continue
            cause += ", as it failed" if failed else ""
            ceiling = 100 * run.share_read if run.share_read < 0.5 else 100
            faults.append(Fault(cause, 10 + 25 * missing / len(run.sources), ceiling=ceiling))
        return faults or NOT_APPLICABLE

    def _fault(self, cause: str, count: int, least: float, most: float) -> Fault:
        cost = least + (most - least) * count / self._records
        return Fault(f"{cause} ({count} of {self._records} records)", cost)
