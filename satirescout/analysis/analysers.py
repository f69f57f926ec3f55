"""Register, for each kind of story, the functions that flag it, score it, rank it and make its card."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from satirescout.analysis.drama import score_drama
from satirescout.analysis.english import foreign_passage, is_english
from satirescout.analysis.privacy import mask_story
from satirescout.analysis.privacy.principals import principals_surnames
from satirescout.analysis.privacy.surnames import mentions_of
from satirescout.analysis.ranking import RankingFeatures, piece_features, post_features
from satirescout.analysis.reader import read_comments, read_story
from satirescout.analysis.safety import assess_post, read_for_holds
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse, flag_piece
from satirescout.analysis.satire.prediction import Prediction
from satirescout.analysis.story_cards.post import post_card
from satirescout.analysis.story_cards.satire import satire_card
from satirescout.analysis.story_cards.sequels import needs_first_part
from satirescout.core.config import Config
from satirescout.records import Safety, SafetyFlag, SatirePiece
from satirescout.records.post import Post
from satirescout.records.story import Story
from satirescout.records.story_card import StoryCard

_NOT_ENGLISH = "It is not in English, so it could not be checked for harm or personal details."
_PARTLY_ENGLISH = "Part of it is not in English, and could not be checked for harm or personal details."


class UnknownKindError(TypeError):
    """A story of an unregistered kind cannot be masked or flagged, so it must not pass."""


@dataclass(frozen=True, slots=True)
class ScoreContext:
    config: Config
    site_language: Callable[[str], str | None]
    """The language of the known satire site that a URL is on, or None."""
    llm_analyses: bool = False


@dataclass(frozen=True, slots=True)
class Analyser:
    flag: Callable[[Any, Config], Safety]
    score: Callable[[Any, ScoreContext], None]
    """Fills the story's own analysis fields."""
    rank: Callable[[Any], RankingFeatures]
    card: Callable[[Any, int], StoryCard]
    """Also takes the number of later episodes. The link, rights and generated notes are left empty."""
    is_story: Callable[[Any], bool] = lambda story: True
    """Whether it may be listed at all, from the fields that `score` filled."""
    read: Callable[[Any, Config], object] = lambda story, config: None
    """Runs the models and caches their answers. A crawl calls it in a thread, before `flag` and `score`."""


def _read_post(post: Post, config: Config) -> None:
    """Also masks the surnames that only the model can find, since every later step quotes the text."""
    if surnames := principals_surnames(read_story(post.title, post.text)):
        mask_story(post, lambda text: mentions_of(surnames, text))
        read_story(post.title, post.text)
    read_comments(post.comment_texts)


def _flag_post(post: Post, config: Config) -> Safety:
    if config.engine == "builtin":
        return assess_post(post.title, post.text, post.comment_texts)
    _read_post(post, config)
    return read_for_holds(post.title, post.text, post.comment_texts)


def _score_post(post: Post, context: ScoreContext) -> None:
    reads = context.config.engine != "builtin" and is_english(post.title, post.text)
    post.drama = score_drama(post, read_story(post.title, post.text) if reads else None)


def _read_piece(piece: SatirePiece, config: Config) -> Prediction:
    return load_classifier(config.classifier_name).predict(Subject(piece.headline, piece.body).excerpt)


def _score_piece(piece: SatirePiece, context: ScoreContext) -> None:
    config, language = context.config, context.site_language(piece.url)
    if language is None:
        piece.notes.append(f"{piece.origin} is not a known satire site, so is_satire rests on the text")
    if not context.llm_analyses:
        classifier = load_classifier(config.classifier_name)
        piece.take(analyse(Subject.of(piece, language), classifier, config.lang))


_POSTS = Analyser(
    read=_read_post,
    flag=_flag_post,
    score=_score_post,
    rank=post_features,
    card=post_card,
    is_story=lambda post: post.drama is None or post.drama.is_story is not False,
)

ANALYSERS: dict[str, Analyser] = {
    "reddit": _POSTS,
    "story": _POSTS,
    "satire": Analyser(
        read=_read_piece,
        flag=lambda piece, config: flag_piece(piece.headline, piece.body, _read_piece(piece, config)),
        score=_score_piece,
        rank=piece_features,
        card=lambda piece, _: satire_card(piece),
        is_story=lambda piece: piece.is_satire is not False,
    ),
}


def analyser_for(story: Story) -> Analyser:
    if not isinstance(story, Story) or story.kind not in ANALYSERS:
        raise UnknownKindError(f"{type(story).__name__} is not a registered kind of story")
    return ANALYSERS[story.kind]


def flag_story(story: Story, config: Config) -> Safety:
    """Fill `safety`. A story that is not in English can be checked for neither harm nor details, so it is held."""
    story.safety = analyser_for(story).flag(story, config)
    if not is_english(story.title, story.text):
        evidence, note = story.title, _NOT_ENGLISH
    elif isinstance(story, Post) and (passage := foreign_passage(story.title, story.text)):
        evidence, note = passage, _PARTLY_ENGLISH
    else:
        return story.safety
    flags = [*story.safety.flags, SafetyFlag(category="language", evidence=evidence[:300])]
    story.safety = Safety(needs_review=True, flags=flags)
    story.notes += [note] * (note not in story.notes)
    return story.safety


def ranking_features(story: Story) -> RankingFeatures:
    return analyser_for(story).rank(story)


def is_story(story: Story) -> bool:
    return analyser_for(story).is_story(story)


def is_standalone(story: Story) -> bool:
    return story.is_fiction or not needs_first_part(story.title, story.text)


def story_card(story: Story, updates: int = 0) -> StoryCard:
    return analyser_for(story).card(story, updates)
