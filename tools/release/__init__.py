"""Record what a release stores and offers, so that later releases can be tested against it."""
