"""The history's wordings for changes to a congress as a whole."""

from pairing._internal import wording

LEFT = wording("history.left-congress", "Was taken out of %(congress)s")
CONGRESS_RENAMED = wording("history.congress-renamed", "Renamed the congress to %(congress)s")
SECTION_RENAMED = wording("history.section-renamed", "Renamed the section to “%(section)s”")
REORDERED = wording("history.sections-reordered", "Changed the order of the sections")
