"""The history's summaries of players who change sections, or are let into one against its rules."""

from pairing._internal import wording

MOVED_TO = wording("history.moved-to-section", "Moved %(name)s to the section “%(section)s”")
MOVED_FROM = wording("history.moved-from-section", "Moved %(name)s here from the section “%(section)s”")
MOVED_MANY_TO = wording(
    "history.moved-many-to-section",
    "Moved %(count)d player to the section “%(section)s”",
    "Moved %(count)d players to the section “%(section)s”",
)
MOVED_MANY_FROM = wording(
    "history.moved-many-from-section",
    "Moved %(count)d player here from the section “%(section)s”",
    "Moved %(count)d players here from the section “%(section)s”",
)
LIMITS_OVERRULED = wording("history.limits-overruled", "%(action)s, overruling the section’s limits")
SECOND_SECTION = wording("history.second-section", "%(action)s, despite an entry in another section")
