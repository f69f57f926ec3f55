"""What a release stores and offers, kept so that later releases can be held to it."""
