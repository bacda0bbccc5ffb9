"""The history's summary of each action. None ends in a full stop, since an undo quotes it."""

from pairing import Colour
from pairing._internal import wording

# The tournament

CREATED = wording("history.created", "Created the tournament")
COPIED = wording("history.copied", "Created the tournament with the settings of %(name)s")
IMPORTED = wording("history.imported", "Imported the tournament. Players: %(players)d. Rounds: %(rounds)d")
LOADED = wording("history.loaded", "Loaded the tournament from a save")
DELETED = wording("history.deleted", "Deleted the tournament")
RECOVERED = wording("history.recovered", "Brought the deleted tournament back")
CHANGED = wording("history.changed", "Changed the tournament")
ENDED_EARLY = wording("history.ended-early", "Ended the tournament with round %(round)d")
RESUMED = wording("history.resumed", "Resumed the tournament after round %(round)d")

# Settings

SETTINGS_CHANGED = wording("history.settings-changed", "Changed the settings: %(names)s")
TERMS_CHANGED = wording("history.terms-changed", "Changed the terms of registration")
COLOUR_DRAWN = {
    Colour.WHITE: wording("history.white-drawn", "Drew the initial colour by lot: White"),
    Colour.BLACK: wording("history.black-drawn", "Drew the initial colour by lot: Black"),
}
TIEBREAKS_SET = wording("history.tiebreaks-set", "Set the tie-breaks: %(codes)s")
TIEBREAKS_REMOVED = wording("history.tiebreaks-removed", "Removed every tie-break")
STAND_IN_SET = wording("history.stand-in-set", "Unrated players now count as %(rating)d in tie-breaks")
STAND_IN_REMOVED = wording("history.stand-in-removed", "Unrated players now have no rating in tie-breaks")

# Players

ENTERED = wording("history.entered", "Entered %(name)s")
ENTERED_MANY = wording("history.entered-many", "Entered %(count)d player", "Entered %(count)d players")
ENTRY_CORRECTED = wording("history.entry-corrected", "Corrected the entry of %(name)s")
REMOVED = wording("history.removed", "Removed %(name)s")
ERASED = wording("history.erased", "Erased a player’s personal data")
RATINGS_REFRESHED = wording(
    "history.ratings-refreshed",
    "Refreshed the ratings of %(count)d player",
    "Refreshed the ratings of %(count)d players",
)
RATINGS_ADOPTED = wording(
    "history.ratings-adopted",
    "Took the pairing rating of %(count)d player as their FIDE rating",
    "Took the pairing ratings of %(count)d players as their FIDE ratings",
)
DETAILS_FILLED = wording(
    "history.details-filled",
    "Filled in missing details of %(count)d player",
    "Filled in missing details of %(count)d players",
)
START_LIST_CHECKED = wording("history.start-list-checked", "Checked the start list and the initial colour")
CHECKED_IN = wording("history.checked-in", "Checked in %(name)s")
CHECK_IN_TAKEN_BACK = wording("history.check-in-taken-back", "Took back the check-in of %(name)s")
ALL_CHECKED_IN = wording("history.all-checked-in", "Checked everyone in")
NEW_CHECK_IN = wording("history.new-check-in", "Started a new check-in")
BYE_BOOKED = wording("history.bye-booked", "%(bye)s for %(name)s in round %(round)d")
BYE_CANCELLED = wording("history.bye-cancelled", "Cancelled the bye of %(name)s in round %(round)d")
WITHDRAWN = wording("history.withdrawn", "Withdrew %(name)s from round %(round)d on")
WITHDRAWN_WITH_FORFEITS = wording(
    "history.withdrawn-with-forfeits",
    "Withdrew %(name)s, who forfeits %(count)d game",
    "Withdrew %(name)s, who forfeits %(count)d games",
)
WITHDRAWN_WITHOUT_FORFEITS = wording(
    "history.withdrawn-without-forfeits", "Withdrew %(name)s, who had no game left to play"
)
WITHDRAWAL_MOVED = wording(
    "history.withdrawal-moved", "Moved the withdrawal of %(name)s from round %(before)d to round %(round)d"
)
RETURNED = wording("history.returned", "Brought %(name)s back from round %(round)d")
RETURNED_WITH_BYE = wording(
    "history.returned-with-bye", "Brought %(name)s back from round %(round)d (%(bye)s)"
)
RETURNED_TO_GAMES = wording(
    "history.returned-to-games",
    "Brought %(name)s back, and took back %(count)d forfeit",
    "Brought %(name)s back, and took back %(count)d forfeits",
)
RETURNED_TO_NO_GAME = wording("history.returned-to-no-game", "Brought %(name)s back, and changed no game")
KEPT_IN = wording("history.kept-in", "Kept %(name)s in after a forfeit in round %(round)d")
TABLE_FIXED = wording("history.table-fixed", "Fixed table %(table)d for %(name)s")
TABLE_FREED = wording("history.table-freed", "Freed the table of %(name)s")
GAMES_MOVED = wording(
    "history.games-moved",
    "Moved %(count)d game of %(name)s to table %(table)d",
    "Moved %(count)d games of %(name)s to table %(table)d",
)
GAME_MOVED = wording("history.game-moved", "Moved the game of %(name)s to table %(table)d")
FORBIDDEN = wording("history.forbidden", "Forbade games between %(names)s")
FORBIDDEN_IN_CLUB = wording("history.forbidden-in-club", "Forbade games between the players of %(club)s")
ALLOWED = wording("history.allowed", "Allowed games between %(names)s")
ALLOWED_IN_CLUB = wording("history.allowed-in-club", "Allowed games between the players of %(club)s")

# Rounds

PAIRING_ASKED = wording("history.pairing-asked", "Asked for round %(round)d to be paired")
PAIRING_CANCELLED = wording("history.pairing-cancelled", "Cancelled the pairing")
PAIRED = wording("history.paired", "Paired round %(round)d")
PAIRED_BY_HAND = wording("history.paired-by-hand", "Round %(round)d by hand: %(changes)s")
DISCARDED = wording("history.discarded", "Discarded the draft of round %(round)d")
PUBLISHED = wording("history.published", "Published round %(round)d")
UNPAIRED = wording("history.unpaired", "Unpaired round %(round)d")

# A congress

JOINED_CONGRESS = wording("history.joined-congress", "Became the section “%(section)s” of %(congress)s")
SETTINGS_SHARED = wording(
    "history.settings-shared", "Took over the shared settings from the section “%(section)s”"
)

# A schedule

NUMBERS_BY_LOT = wording("history.numbers-by-lot", "Drew the numbers by lot")
NUMBERS_BY_RESTRICTED_LOT = wording(
    "history.numbers-by-restricted-lot", "Drew the numbers by the restricted draw"
)
NUMBERS_BY_RATING = wording("history.numbers-by-rating", "Gave the numbers by rating")
NUMBERS_TYPED = wording("history.numbers-typed", "Typed in the numbers")
SCHEDULE_PUBLISHED = wording(
    "history.schedule-published",
    "Published the schedule of %(count)d round",
    "Published the schedule of %(count)d rounds",
)
SCHEDULE_TAKEN_BACK = wording("history.schedule-taken-back", "Took back the schedule")
SUBSTITUTED = wording("history.substituted", "%(name)s took over number %(number)d from %(leaver)s")
FREE_NUMBER_TAKEN = wording("history.free-number-taken", "%(name)s took the free number %(number)d")

# Results

RESULT = wording(
    "history.result", "Round %(round)d, board %(board)d, %(white)s against %(black)s: %(result)s"
)
RESULT_NOT_SENT = wording(
    "history.result-not-sent",
    "Round %(round)d, board %(board)d, %(white)s against %(black)s: "
    "a result was taken back at the desk before it was saved",
)
SLIP_AGREES = wording(
    "history.slip-agrees",
    "Round %(round)d, board %(board)d, %(white)s against %(black)s: %(result)s agrees with the slip",
)
CORRECTED = wording(
    "history.corrected", "Round %(round)d, board %(board)d: %(before)s corrected to %(after)s"
)
CORRECTED_FOR_RATING = wording(
    "history.corrected-for-rating",
    "Round %(round)d, board %(board)d: %(before)s corrected to %(after)s, for rating only",
)

# Going back

UNDID = wording("history.undid", "Undid “%(action)s”")
REDID = wording("history.redid", "Redid “%(action)s”")
WENT_BACK = wording("history.went-back", "Went back to before “%(action)s”")
WENT_BACK_TO_RESTORE = wording("history.went-back-to-restore", "Went back to before the restore of %(time)s")
WENT_BACK_TO_UNDO = wording("history.went-back-to-undo", "Went back to before the undo of %(time)s")
