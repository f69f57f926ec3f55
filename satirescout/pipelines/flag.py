"""Step 5: mark what a person must review before it is used."""

from satirescout.analysis.safety import assess_post
from satirescout.analysis.satire.screening import assess_piece
from satirescout.pipelines.base import BasePipeline
from satirescout.records import Record, RedditPost, SatirePiece


class FlagPipeline(BasePipeline):
    def process_item(self, item: Record) -> Record:
        if isinstance(item, SatirePiece):
            item.safety = assess_piece(item.headline, item.body)
        elif isinstance(item, RedditPost):
            comments = [comment.body for comment in item.comments if comment.body]
            item.safety = assess_post(item.content.title, item.content.selftext, comments)
        else:
            return item
        if item.safety.needs_review:
            self.context.count("safety/needs_review", 1)
        return item
