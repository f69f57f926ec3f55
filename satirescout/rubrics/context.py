"""Give the checks the model cards and the clock."""

import math
from collections.abc import Mapping
from datetime import datetime

from satirescout.analysis.model_cards import Figure, ModelCard, bundled_card, hash_engine
from satirescout.core.dates import as_utc


class Context:
    def __init__(
        self, cards: Mapping[str, ModelCard | None] | None = None, now: datetime | None = None
    ) -> None:
        self._cards = {name: _if_current(card) for name, card in (cards or {}).items()}
        self.now = None if now is None else as_utc(now).timestamp()

    def figure(self, card: str, name: str) -> Figure | None:
        """Look in the caller's card of that name, else the bundled one. A stale card has no figures."""
        found = self._cards[card] if card in self._cards else bundled_card(card)
        figure = found.figures.get(name) if found else None
        return figure if figure and math.isfinite(figure.value) else None


def _if_current(card: ModelCard | None) -> ModelCard | None:
    try:
        return card if card and hash_engine(card.name, card.parts) == card.engine_hash else None
    except OSError:
        return None
