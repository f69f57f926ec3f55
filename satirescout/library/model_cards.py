"""Store the model cards that `satirescout benchmark` writes for engines that do not ship with one."""

from satirescout.analysis.model_cards import ModelCard
from satirescout.core.config import Config
from satirescout.library.kv_store import KeyValueStore

LLM_CARD = "satire-llm"


def _key(config: Config) -> str:
    return f"card/{LLM_CARD}/{config.llm_model}"


def store_card(kv: KeyValueStore, config: Config, card: ModelCard) -> None:
    kv.set(_key(config), card.model_dump_json())


def cards_in(kv: KeyValueStore, config: Config) -> dict[str, ModelCard]:
    """Load the card of the language model that is now configured, if it has one."""
    stored = kv.get(_key(config)) if config.llm_model else None
    return {LLM_CARD: ModelCard.model_validate_json(stored)} if stored else {}
