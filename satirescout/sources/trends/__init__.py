"""One module a trend platform."""
