"""Search the library by words and by meaning."""
