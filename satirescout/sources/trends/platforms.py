"""Every trend platform. A new one is a module beside this one, and a name here."""

from satirescout.sources.trends import google, instagram, pinterest, tiktok, x, youtube

PLATFORMS = {
    module.PLATFORM.name: module.PLATFORM for module in (tiktok, youtube, instagram, x, pinterest, google)
}
