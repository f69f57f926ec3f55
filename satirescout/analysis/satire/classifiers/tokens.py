"""Tokenize a folded headline for the satire encoder."""

from satirescout.analysis.encoder import Tokenizer

_MAX_TOKENS = 64


def word_tokens(tokenizer: Tokenizer, folded: str) -> tuple[list[int], list[int]]:
    """Return the token ids, with [CLS] and [SEP], and the position of each word's first token."""
    ids, starts = [tokenizer.cls_id], []
    for word in folded.split():
        if len(ids) < _MAX_TOKENS:
            starts.append(len(ids))
            ids += tokenizer.tokenize(word).ids or [tokenizer.sep_id]
    return [*ids[:_MAX_TOKENS], tokenizer.sep_id], starts
