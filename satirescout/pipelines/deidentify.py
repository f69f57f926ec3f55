"""Step 4: authors become pseudonyms, and personal details are masked."""

import re

from satirescout.analysis.privacy import is_pseudonym, mask, pseudonym
from satirescout.pipelines.base import BasePipeline
from satirescout.records import Record, RedditPost, SatirePiece

_TITLE_SLUG = re.compile(r"(/comments/\w+/).+")


class DeidentifyPipeline(BasePipeline):
    def process_item(self, item: Record) -> Record:
        if isinstance(item, SatirePiece):
            item.body = item.body and mask(item.body)
        if not isinstance(item, RedditPost):
            return item
        source, content = item.source, item.content
        source.author = self._pseudonym(source.author)
        if (title := mask(content.title)) != content.title:
            content.title = title
            # The slug spells the title out again, and Reddit finds the post without it.
            source.source_url = _TITLE_SLUG.sub(r"\1", source.source_url)
            content.url = content.url and _TITLE_SLUG.sub(r"\1", content.url)
        content.selftext = content.selftext and mask(content.selftext)
        content.flair = content.flair and mask(content.flair)
        for comment in item.comments:
            comment.author = self._pseudonym(comment.author)
            comment.body = comment.body and mask(comment.body)
        return item

    def _pseudonym(self, author: str | None) -> str | None:
        if author is None or is_pseudonym(author):
            return author
        return pseudonym(author, self.context.pseudonym_key)
