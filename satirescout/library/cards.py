"""The cards that `satirescout benchmark` has written for engines that do not ship with one."""

from satirescout.analysis.cards import Card
from satirescout.config import Config
from satirescout.library.memory import Memory

LLM_CARD = "satire-llm"


def _key(config: Config) -> str:
    return f"card/{LLM_CARD}/{config.llm_model}"


def store_card(memory: Memory, config: Config, card: Card) -> None:
    memory.remember(_key(config), card.model_dump_json())


def cards_in(memory: Memory, config: Config) -> dict[str, Card]:
    """Only that of the model now configured."""
    stored = memory.recall(_key(config)) if config.llm_model else None
    return {LLM_CARD: Card.model_validate_json(stored)} if stored else {}
