"""Build the search model, and measure search and taste."""


def main() -> None:
    # Imported here, so that the benchmark can use the pool without PyTorch.
    from training.search import encoder, figures, vocabulary

    encoder.main()
    vocabulary.main()
    figures.main()
