"""Read posts and comments from Lemmy and PieFed."""
