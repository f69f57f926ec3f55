"""Find short-drama story themes in titles, search phrases and hashtags."""

from satirescout.analysis.themes.custom import CustomTheme
from satirescout.analysis.themes.finder import ThemeFinder, theme_finder
from satirescout.analysis.themes.rules import BUILT_IN_THEMES

__all__ = ["BUILT_IN_THEMES", "CustomTheme", "ThemeFinder", "theme_finder"]
