"""The history's summaries of changes to the prizes, and why a prize printout cannot be made."""

from pairing._internal import wording

CATEGORY_ADDED = wording("history.prize_category_added", "Added a category to the prize fund")
CATEGORY_CHANGED = wording("history.prize_category_changed", "Changed a category of the prize fund")
CATEGORY_REMOVED = wording("history.prize_category_removed", "Removed a category from the prize fund")
CATEGORY_MOVED = wording("history.prize_category_moved", "Changed the order of the prize categories")
OVERRULED = wording("history.prize_overruled", "Overruled a prize for %(name)s")
LEFT_OUT = wording("history.prize_left_out", "Left %(name)s out of a prize category")
OVERRULE_LIFTED = wording(
    "history.prize_overrule_lifted", "Let the rules decide on a prize for %(name)s again"
)

NO_MONEY = wording("print.no_prize_money", "There is no prize money to pay.")
NO_WINNERS = wording("print.no_winners", "Nobody has won a prize yet.")
