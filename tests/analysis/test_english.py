import gzip
import json

import pytest

from satirescout.analysis.english import is_english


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


def test_real_english_stories_are_hardly_ever_taken_for_foreign(labelled):
    with gzip.open(labelled / "stories/fresh_2022.jsonl.gz") as lines:
        verdicts = [is_english(row["title"], row["body"]) for row in map(json.loads, lines)]
    assert sum(verdicts) / len(verdicts) > 0.995
