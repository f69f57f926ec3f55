"""Request and parse trends, with one package for each platform."""
