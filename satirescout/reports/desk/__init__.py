"""Follow a story from its first mark to its release, by the same rules on the board and the command line."""
