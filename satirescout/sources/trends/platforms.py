"""Register every trend platform. A new one is a package beside this module, and a name here."""

from satirescout.sources.trends import google, instagram, pinterest, tiktok, x, youtube

PLATFORMS = {
    module.PLATFORM.name: module.PLATFORM for module in (tiktok, youtube, instagram, x, pinterest, google)
}
