"""History entries about a section's tables."""

from pairing._internal import wording

RANGE_SET = wording("history.table-range", "Gave the section the tables %(tables)s")
RANGE_CLEARED = wording(
    "history.table-range-cleared", "Left the section’s tables to be given when it is paired"
)
MADE_WAY = wording("history.table-made-way", "Left table %(table)d to the section “%(section)s”")
