"""Which of a thread's comments a record keeps."""

from satirescout.records import Comment


def first_comments(comments: list[Comment], wanted: int) -> list[Comment]:
    """The shallowest `wanted` live comments, in the order given: verdicts are at the top level.

    Dead ones passed on the way stay, for the filter to drop and count.
    """
    depths: dict[str | None, int] = {}
    unique = list({comment.comment_id: comment for comment in comments}.values())
    for comment in unique:
        depths[f"t1_{comment.comment_id}"] = depths.get(comment.parent_id, -1) + 1
    chosen, live = set(), 0
    for comment in sorted(unique, key=lambda comment: depths[f"t1_{comment.comment_id}"]):
        if live == wanted:
            break
        chosen.add(comment.comment_id)
        live += comment.is_live()
    return [comment for comment in unique if comment.comment_id in chosen]
