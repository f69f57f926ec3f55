"""The Reddit spider and its routes."""
