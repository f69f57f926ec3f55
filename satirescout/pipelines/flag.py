"""Step 5: mark what a person must review before it is used."""

from satirescout.analysis.safety import assess_post
from satirescout.pipelines.base import Step
from satirescout.records import RedditPost


class FlagPipeline(Step):
    def process_item(self, item: RedditPost) -> RedditPost:
        comments = [comment.body for comment in item.comments if comment.body]
        item.safety = assess_post(item.content.title, item.content.selftext, comments)
        if item.safety.needs_review:
            self.chain.count("safety/needs_review", 1)
        return item
