"""Export and import a whole library, for `export --all` and `import`."""
