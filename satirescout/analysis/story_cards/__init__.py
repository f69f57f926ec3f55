"""Make story cards: how a story would play, told in its own words."""
