"""Read a user's own files of stories."""
