"""What a change by hand or a correction does to a round, and what it breaks of the event's own rules."""

from pairing._internal import wording

WHOLE_ROUND = wording("hand.whole-round", "The whole round was paired by hand.")
BOARD_ADDED = wording("hand.board-added", "Board %(board)d added: %(now)s.")
BOARD_REMOVED = wording("hand.board-removed", "Board %(board)d removed: %(was)s.")
COLOURS_SWAPPED = wording("hand.colours-swapped", "Board %(board)d, colours swapped: %(now)s.")
BOARD_CHANGED = wording("hand.board-changed", "Board %(board)d: %(now)s, instead of %(was)s.")
BYE_GIVEN = wording("hand.bye-given", "%(bye)s for %(name)s.")
BYE_CANCELLED = wording("hand.bye-cancelled", "%(bye)s of %(name)s cancelled.")
RESTS = wording("hand.rests", "%(name)s rests.")
FORFEITS = wording("hand.forfeits", "%(name)s has withdrawn, and forfeits the game on board %(board)d.")
STARTS_NOW = wording("hand.starts-now", "%(name)s, a late entry, starts in round %(round)d.")
RETURNS = wording("hand.returns", "%(name)s is no longer withdrawn.")
CHECKED_IN = wording("hand.checked-in", "%(name)s now counts as checked in.")

RESULT = wording("hand.result", "Board %(board)d, %(white)s against %(black)s: %(result)s")
RESULT_FOLLOWS = wording("hand.result-follows", "%(was)s becomes %(now)s")

FIXED_TABLE = wording("hand.fixed-table", "Fixed table %(table)d", context="the reason for moving a game")
MOVES_TO_TABLE = wording(
    "hand.moves-to-table", "%(name)s has fixed table %(table)d, so that game moves there."
)
AT_OPPONENTS_TABLE = wording(
    "hand.at-opponents-table",
    "%(name)s has fixed table %(own)d, but plays at the opponent’s, table %(table)d.",
)

BYE_AFTER_WITHDRAWAL = wording(
    "hand.bye-after-withdrawal", "%(bye)s for %(name)s, who has withdrawn (C.04.2 3.2)."
)
BYE_AGAINST_POLICY = wording(
    "hand.bye-against-policy", "%(bye)s for %(name)s is against the bye policy. %(why)s"
)
ONLY_ZERO_BYES = wording("bye-policy.only-zero", "This event gives only zero-point byes.")
TOO_LATE_FOR_BYES = wording(
    "bye-policy.too-late", "After round %(round)d this event gives only zero-point byes."
)
TOO_MANY_BYES = wording(
    "bye-policy.too-many",
    "%(name)s has a bye with points in round %(rounds)s, and this event’s limit is %(limit)d.",
    "%(name)s has byes with points in rounds %(rounds)s, and this event’s limit is %(limit)d.",
)

# Warnings about a correction.
DRAFT_OUTDATED = wording(
    "correction.draft-outdated", "The draft of round %(round)d will be out of date, and must be paired again."
)
MEET_TWICE = wording(
    "correction.meet-twice",
    "These two also meet in round %(round)d, on board %(board)d: they will have met twice.",
)
MAY_STILL_CHANGE = wording(
    "correction.may-still-change", "That board may still be changed by hand (C.04.2 4.4)."
)
