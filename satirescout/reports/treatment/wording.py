"""Word the lines that a writer's pack has in every format, in the reader's language."""

from satirescout.records.story import Story
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.documents import card_rows
from satirescout.reports.templating import clipped
from satirescout.reports.treatment.pack import Hold, Pack, PackComment


class PackWords:
    def __init__(self, t: Phrases) -> None:
        self._t = t

    def byline(self, pack: Pack) -> str:
        t, assignee = self._t, pack.production.assignee
        facts = (
            t("pack.title"),
            str(pack.made_at.date()),
            assignee and t("history.assignee", value=assignee),
        )
        return " · ".join(filter(None, facts))

    def hold(self, pack: Pack, hold: Hold) -> str:
        if not hold.is_left_out:
            return self._t("pack.held")
        return self._t("pack.held_copy" if pack.is_held else "pack.held_part", title=clipped(hold.title, 100))

    def generated(self, pack: Pack) -> str:
        assert pack.generated
        assert pack.treatment
        return self._t("pack.generated_by", model=pack.treatment.model, date=pack.generated.time.date())

    def card(self, pack: Pack) -> dict[str, str]:
        return card_rows(pack.entry, self._t, without=("episodes", "source_url", "rights"))

    def part_heading(self, position: int, story: Story) -> str:
        return self._t(
            "pack.later_part" if position else "pack.first_part",
            number=position + 1,
            title=clipped(story.title),
        )

    def origin(self, story: Story) -> str:
        return " · ".join(filter(None, (clipped(story.origin_label), (story.published_at or "")[:10])))

    def paragraphs(self, story: Story) -> list[str]:
        """Split a part into paragraphs. A title that is too long for its heading stands whole before them."""
        title = [] if clipped(story.title) == story.title else [story.title]
        return title + (self.lines(story.text or "") or [self._t("reason.no_text")])

    def lines(self, text: str) -> list[str]:
        return [line.strip() for line in text.splitlines() if line.strip()]

    def comment_facts(self, comment: PackComment) -> str:
        t, score = self._t, comment.score
        votes = None if score is None else t("story.votes", count=score, amount=t.amount(score))
        return " · ".join(filter(None, (votes, t("pack.by_author") * comment.is_by_author)))
