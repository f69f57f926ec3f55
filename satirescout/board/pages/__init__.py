"""Register the board's pages: one module a page, each with a Flask blueprint."""

from satirescout.board.pages import (
    health,
    holds,
    language,
    library,
    marks,
    outlines,
    picks,
    shortlist,
    story,
    treatment,
    trends,
)

BLUEPRINTS = [
    health.blueprint,
    holds.blueprint,
    language.blueprint,
    library.blueprint,
    marks.blueprint,
    outlines.blueprint,
    picks.blueprint,
    shortlist.blueprint,
    story.blueprint,
    treatment.blueprint,
    trends.blueprint,
]
