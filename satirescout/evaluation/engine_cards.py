"""Build the LLM engine's model card from a benchmark, and load it from the library."""

from satirescout.analysis.model_cards import Figure, ModelCard, hash_engine
from satirescout.core.config import Config
from satirescout.evaluation.golden import Agreement

# Fewer answers than this say too little to grade other records by.
_FEWEST_ROWS = 10


def stored_cards(config: Config) -> dict[str, ModelCard]:
    if not (config.llm_model and config.library_location):
        return {}
    from satirescout.library.library import Library
    from satirescout.library.model_cards import cards_in

    with Library.required(config) as library:
        return cards_in(library.kv, config)


def llm_card(agreement: Agreement) -> ModelCard | None:
    from satirescout.library.model_cards import LLM_CARD

    if agreement.answered < max(_FEWEST_ROWS, 0.9 * agreement.rows):
        return None
    parts = ["llm/satire.py"]  # The prompt.
    dataset = agreement.dataset + (" (made up, model-labelled)" if agreement.made_up else "")
    figures = {
        name: Figure(value=measure.value, dataset=dataset, rows=measure.rows, method="satirescout benchmark")
        for name, measure in agreement.measures.items()
    }
    return ModelCard(
        name=LLM_CARD, parts=parts, engine_hash=hash_engine(LLM_CARD, parts), credit=dataset, figures=figures
    )
