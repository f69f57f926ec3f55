"""SatireScout finds, cleans, scores and grades story material for short drama."""

__version__ = "0.1.0"
