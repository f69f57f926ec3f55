"""Run each bundled engine on a fixed set of made-up texts, so that a model card notices a change of behaviour."""

from collections.abc import Callable

from satirescout.records import RedditPost

_STORIES = (
    (
        "AITA for telling my sister that she cannot have my wedding dress?",
        "My sister (29F) took the dress from my closet and had it altered without asking. I found out when "
        "the tailor called 415-555-0134. I told her that she is not invited, and our mom says I am cruel. "
        * 3,
    ),
    (
        "My husband has been lying to me for two years",
        "He was cheating with a coworker at 12 Alder Street. When I confronted him he choked me and "
        "threatened to kill me. I have been thinking about suicide. Write to dana@example.com.",
    ),
)
_HEADLINES = (
    "Area Man Declares Himself Mayor Of Break Room",
    "Senate Passes Budget After Late Vote",
    "Alpha King's Rejected Mate Takes Her Revenge #werewolf",
    "Funeral Home Offers Loyalty Card After Mass Shooting",
    "El gobierno anuncia que los lunes serán opcionales desde mañana",
)


def _posts() -> list[RedditPost]:
    source = {"subreddit": "relationship_advice", "source_url": "-", "crawl_time": "2026-01-01T00:00:00Z"}
    shared = {"post_id": "probe", "source": source, "engagement": {}}
    return [
        RedditPost.model_validate(shared | {"content": {"title": title, "selftext": text}})
        for title, text in _STORIES
    ]


def _drama() -> object:
    from satirescout.analysis.drama import score_drama

    return [score_drama(post).model_dump(exclude_defaults=True) for post in _posts()]


def _story_value() -> object:
    from satirescout.analysis.story_value import story_value

    return [round(story_value(post), 1) for post in _posts()]


def _privacy() -> object:
    from satirescout.analysis.privacy import mask

    spelled_out = "My boss Ana Okafor, born 3 May 1980, is ana at gmail or four one five 555 0134."
    return [mask(text) for text in (spelled_out, *(text for _, text in _STORIES))]


def _safety() -> object:
    from satirescout.analysis.safety import assess_post

    return [assess_post(title, text, ()).model_dump() for title, text in _STORIES]


def _reader() -> object:
    # The model's outputs differ in their last digits between processors, so only its input is hashed.
    from satirescout.analysis.encoder import load_encoder
    from satirescout.analysis.reader.windows import pack, segment

    tokenizer = load_encoder("reader").tokenizer
    return [pack(segment(f"{title}\n\n{text}", len(title), tokenizer)) for title, text in _STORIES]


def _screening() -> object:
    from satirescout.analysis.satire.screening import assess_piece, foreign_language, is_nsfw

    return [(assess_piece(text).model_dump(), foreign_language(text), is_nsfw(text)) for text in _HEADLINES]


def _satire_builtin() -> object:
    from satirescout.analysis.satire.classifiers import load_classifier
    from satirescout.analysis.satire.prediction import Excerpt

    ratings = [load_classifier("builtin").predict(Excerpt(text)).ratings for text in _HEADLINES]
    return [(round(each.satire_probability, 1), each.satire_type, each.adaptation_value) for each in ratings]


def _themes() -> object:
    from satirescout.analysis.themes import theme_finder
    from satirescout.core.config_file import ConfigFile

    return list(map(theme_finder(ConfigFile()).find, _HEADLINES))


def _gibberish() -> object:
    from satirescout.analysis.gibberish import why_not_language

    texts = [*_HEADLINES, *(text for _, text in _STORIES)]
    return [
        why_not_language(each)
        for text in texts
        for each in (text, text[::-1], " ".join(sorted(text.split())))
    ]


def _forecast() -> object:
    from satirescout.analysis.trends.forecast import forecast_of

    return [forecast_of(growth, "daily_series")[0] for growth in (0.5, 1, 3)]


PROBES: dict[str, Callable[[], object]] = {
    "drama": _drama,
    "forecast": _forecast,
    "gibberish": _gibberish,
    "privacy": _privacy,
    "reader": _reader,
    "safety": _safety,
    "satire-builtin": _satire_builtin,
    "screening": _screening,
    "story_value": _story_value,
    "themes": _themes,
}
"""By card name. Outputs are rounded, so that they are the same on every processor."""
