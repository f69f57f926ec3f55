"""Merge the built-in sites with those that a team adds in its config file."""

from satirescout.core.config_file import ConfigFile
from satirescout.sources.satire.sites import SITES, Site


def extra_sites(team: ConfigFile) -> list[Site]:
    return team.table("sites", list[Site], [])


def all_sites(team: ConfigFile) -> dict[str, Site]:
    """A team's entry replaces a built-in one with the same key."""
    return {**SITES, **{site.key: site for site in extra_sites(team)}}
