"""Build the search model, and measure search and taste."""
