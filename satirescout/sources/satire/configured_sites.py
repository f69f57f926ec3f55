"""Merge the built-in sites with those that a team adds in its config file."""

from satirescout.core.config_file import ConfigFile
from satirescout.sources.satire.sites import SITES, Site


def extra_sites(config_file: ConfigFile) -> list[Site]:
    return config_file.table("sites", list[Site], [])


def all_sites(config_file: ConfigFile) -> dict[str, Site]:
    """Merge the sites. A team's entry replaces a built-in one with the same key."""
    return {**SITES, **{site.key: site for site in extra_sites(config_file)}}
