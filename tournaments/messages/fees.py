"""The history's summaries of changes to the fees, and of messages to entrants."""

from pairing._internal import wording

FEES_CHANGED = wording("history.fees-changed", "Changed the entry fees")
ANNOUNCED = wording("history.announced", "Posted a message to the entrants")
ANNOUNCEMENT_REMOVED = wording("history.announcement-removed", "Removed a message to the entrants")
