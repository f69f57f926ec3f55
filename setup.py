"""Only for scrapyd-deploy, which builds an egg by running this file. The rest is in pyproject.toml."""

from setuptools import setup

setup()
