"""Moving a whole library: what `export --all` writes and `import` reads."""
