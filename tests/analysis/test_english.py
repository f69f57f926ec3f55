import gzip
import json

import pytest

from satirescout.analysis.analysers import flag_story
from satirescout.analysis.english import foreign_passage, is_english
from satirescout.core.config import Config
from satirescout.sources.story_items import story_from
from tests.support.scenes import NOW


@pytest.mark.parametrize(
    "text",
    [
        "Meine Schwester hat mein Hochzeitskleid genommen, und jetzt sagt sie, dass ich egoistisch bin.",
        "Mijn zus heeft mijn trouwjurk gepakt en nu zegt ze dat ik het niet had moeten vertellen aan onze moeder.",
        "Ma belle-mère a vendu notre voiture sans nous le dire, et mon mari trouve que ce n'est pas grave.",
        "婆婆没有告诉我们就把车卖了，丈夫却觉得这没什么大不了的。She said that it was for the best.",
    ],
)
def test_another_language_is_not_english(text):
    assert not is_english(text[:30], f"{text} " * 4)


ENGLISH = "My sister told our mother that I had sold the goose, and she believed her. " * 8


@pytest.mark.parametrize(
    "passage",
    [
        "Mi marido vendió el ganso sin avisar a nadie, y ahora dice que todo es culpa mía porque nunca estoy en casa",
        "Ibinenta ng asawa ko ang gansa kagabi, hindi ko na alam ang gagawin ko dahil wala akong kausap dito sa bahay",
        "婆婆没有告诉我们就把车卖了",
        "Он продал гуся и ничего мне не сказал об этом",
    ],
)
def test_a_foreign_passage_in_an_english_story_is_quoted_and_held(passage):
    item = {"platform": "pond", "id": 1, "title": "Goose", "url": "https://pond.test/1"}
    story = story_from(item | {"text": f"{ENGLISH}\n\n{passage}\n\n{ENGLISH}"}, NOW, "spider")
    *_, flag = flag_story(story, Config(engine="builtin")).flags
    assert (story.safety.needs_review, flag.category, flag.evidence) == (True, "language", passage)


@pytest.mark.parametrize(
    "aside", ["¯\\_(ツ)_/¯ ಠ_ಠ", "She said “谢谢”, c'est la vie.", "https://pond.test/a/b/c " * 9]
)
def test_an_aside_is_no_foreign_passage(aside):
    assert foreign_passage("Goose", f"{ENGLISH}{aside}") is None


def test_real_english_stories_are_hardly_ever_taken_for_foreign(labelled):
    with gzip.open(labelled / "stories/fresh_2022.jsonl.gz") as lines:
        stories = [(row["title"], row["body"]) for row in map(json.loads, lines)]
    verdicts = [is_english(*story) and not foreign_passage(*story) for story in stories]
    assert sum(verdicts) / len(verdicts) > 0.995
