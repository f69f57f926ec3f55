"""Wire SatireScout into any Scrapy project, as an add-on."""

from scrapy.settings import BaseSettings

from satirescout import settings as project
from satirescout.core.config import Config
from satirescout.middlewares.har.recording import open_recording
from satirescout.middlewares.har.replay import switch_to_replay

# These say whose project it is, or would break a spider that needs them. They stay the user's.
_LEFT_ALONE = ("ADDONS", "BOT_NAME", "SPIDER_MODULES", "COMMANDS_MODULE", "LOG_LEVEL", "METAREFRESH_ENABLED")


class Addon:
    """Apply `satirescout.settings` and the plug-ins' pipelines, below every setting of the user's own."""

    def update_settings(self, settings: BaseSettings) -> None:
        for name, value in vars(project).items():
            if name.startswith("SATIRESCOUT_") or (name in settings and name not in _LEFT_ALONE):
                _set_default(settings, name, value)
        settings.set("FAKEUSERAGENT_PROVIDERS", project.FAKEUSERAGENT_PROVIDERS, "addon")
        config = Config.load(settings)
        if settings.getbool("SATIRESCOUT_PLUGIN_PIPELINES", True):
            _set_default(settings, "ITEM_PIPELINES", dict(config.plugin.pipelines))
        if config.replay:
            switch_to_replay(settings, open_recording(config.replay))


def _set_default(settings: BaseSettings, name: str, value: object) -> None:
    if isinstance(value, dict) and (priority := settings.getpriority(name)):
        # Merged key by key, so that a project's own pipelines and middlewares run beside ours.
        settings.set(name, value | settings.getdict(name), priority)
    else:
        settings.set(name, value, "addon")
