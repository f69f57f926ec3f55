"""The built-in sites, with those that a team adds in its config file."""

from satirescout.sources.satire.sites import SITES, Site
from satirescout.team_file import TeamFile


def extra_sites(team: TeamFile) -> list[Site]:
    return team.table("sites", list[Site], [])


def all_sites(team: TeamFile) -> dict[str, Site]:
    """A team's entry replaces a built-in one with the same key."""
    return {**SITES, **{site.key: site for site in extra_sites(team)}}
