import sys

from training import (
    drama,
    forecast,
    gibberish,
    privacy,
    safety,
    screening,
    search,
    story_value,
    themes,
)
from training.labelled import LABELLED
from training.reader import build as reader
from training.satire import build as satire
from training.satire import encoder as satire_encoder

if not LABELLED.is_dir():
    sys.exit(f"error: no labelled sets in {LABELLED}; name their folder with LABELLED=...")
for job in (
    safety,
    privacy,
    drama,
    story_value,
    screening,
    gibberish,
    satire_encoder,
    satire,
    themes,
    forecast,
    search,
):
    job.main()
# Last, as its card measures it beside the fast engine.
reader.main()
