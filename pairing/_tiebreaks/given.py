"""The tie-breaks whose values are given, since no game of the event yields them (C.07 3 and 4.2)."""

PLAY_OFF = "PO"  # each player's place in it
TYPED = "TV"
LOTS = "LOT"  # the lowest number drawn comes first

GIVEN_TIEBREAKS = {PLAY_OFF: "Play-off", TYPED: "Typed value", LOTS: "Lots"}
