"""The titles, sentences, headings and cells of the search log."""

from pairing._colour_preference import Preference, Strength
from pairing._event import Colour
from pairing._messages import wording

# The overview
ROUND = wording("log.round", "Round %(round)d of %(rounds)d")
BURSTEIN_APPLIES = wording(
    "log.burstein_applies",
    "The Burstein system applies: the event is past its %(count)d seeding round (Burstein 1.6).",
    "The Burstein system applies: the event is past its %(count)d seeding rounds (Burstein 1.6).",
)
BURSTEIN_RANKING = wording(
    "log.burstein_ranking",
    "Within a bracket, players rank by Buchholz (BH), then Sonneborn-Berger (SB), then TPN (1.8).",
)
BURSTEIN_INDEX = wording(
    "log.burstein_index",
    "These are the pairing index (1.7), which can differ from the standings' tie-breaks.",
)
DUTCH_SEEDS = wording(
    "log.dutch_seeds",
    "The Dutch system applies: a Burstein event of this length begins with %(count)d seeding round (Burstein 1.6).",
    "The Dutch system applies: a Burstein event of this length begins with %(count)d seeding rounds (Burstein 1.6).",
)
DUTCH_THROUGHOUT = wording("log.dutch_throughout", "The Dutch system applies: the event uses it throughout.")
DUTCH_RANKING = wording(
    "log.dutch_ranking",
    "Players rank by score, then TPN (1.2). Buchholz (BH) and Sonneborn-Berger (SB) play no part.",
)
ACCELERATED = wording(
    "log.accelerated",
    "The round is accelerated: scores include virtual points, which the standings do not (C.04.7).",
)
TO_PAIR = wording("log.to_pair", "Players to pair: %(number)s.")
SITTING_OUT = wording("log.sitting_out", "Sitting out: %(names)s.")
TRY_AGAIN = wording(
    "log.try_again", "No round was made, though a legal one may exist. Try again with higher limits."
)
SEARCH_TOOK = wording(
    "log.search_took",
    "The search took %(count)s node and %(time)s (engine %(version)s).",
    "The search took %(count)s nodes and %(time)s (engine %(version)s).",
)
SECONDS = wording("log.seconds", "%(number)s s", context="seconds")
MILLISECONDS = wording("log.milliseconds", "%(number)s ms", context="milliseconds")

# A round that cannot be paired
IMPASSE = wording("log.impasse", "No legal pairing")
ARBITER_DECIDES = wording(
    "log.arbiter_decides", "The rules never relax C1 to C3: the arbiter decides what to do (1.9)."
)

# The bye
BYE = wording("log.bye", "The bye")
NO_BYE = wording("log.no_bye", "The number of players is even, so nobody gets the bye.")
GETS_BYE = wording("log.gets_bye", "%(name)s gets the bye, with a score of %(score)s.")
ONLY_TAKER = wording(
    "log.only_taker", "Nobody else both may take the bye (C2) and leaves a round that can be paired (C4)."
)
BRACKETS_DECIDE = wording(
    "log.brackets_decide",
    "No lower score can take the bye (C5). Among the players on that score, the brackets decide who is left.",
)
SUPPOSE_ANYONE_ELSE = wording("log.suppose_anyone_else", "Suppose that anyone else got the bye.")
SUPPOSE_NEXT_IN_LINE = wording(
    "log.suppose_next_in_line", "Suppose that the next in line, %(name)s, got the bye."
)

# A bracket
BRACKET = wording("log.bracket", "The %(score)s-point bracket")
MEMBERS = wording("log.members", "%(count)s player.", "%(count)s players.")
MEMBERS_WITH_ARRIVALS = wording(
    "log.members_with_arrivals",
    "%(count)s player, including %(names)s from above.",
    "%(count)s players, including %(names)s from above.",
)
NO_FLOATERS = wording("log.no_floaters", "Nobody floats down.")
FLOATS_DOWN = wording("log.floats_down", "%(name)s floats down.")
LEFT_FOR_BYE = wording("log.left_for_bye", "%(name)s is left for the bye.")
NO_TIME = wording("log.no_time", "There was no time to work out the alternative.")
SEVERAL_UNEXPLAINED = wording(
    "log.several_unexplained",
    "These players float down, and their reasons are left out to save time: %(names)s.",
)
NO_LEGAL_OPPONENT = wording("log.no_legal_opponent", "This player has no legal opponent in the bracket.")
ALONE = wording("log.alone", "This player is alone in the bracket.")
SUPPOSE_PAIRED = wording("log.suppose_paired", "Suppose that this player were paired in the bracket.")
SUPPOSE_ONE_INSTEAD = wording(
    "log.suppose_one_instead", "Suppose that %(names)s took that place.", context="one player"
)
SUPPOSE_SEVERAL_INSTEAD = wording(
    "log.suppose_several_instead", "Suppose that %(names)s took that place.", context="several players"
)
SEARCHED_BY_WEIGHTS = wording(
    "log.searched_by_weights",
    "Searched by weighted matching: %(count)s node and %(time)s.",
    "Searched by weighted matching: %(count)s nodes and %(time)s.",
)
SEARCHED_IN_ORDER = wording(
    "log.searched_in_order",
    "Searched in the rules' order: %(count)s node and %(time)s.",
    "Searched in the rules' order: %(count)s nodes and %(time)s.",
)

# Boards and colours
BOARDS = wording("log.boards", "Boards and colours")
BOARD_ORDER = wording(
    "log.board_order", "Boards go by the higher score, then the sum of the scores, then TPN (C.04.2 3.6)."
)
INITIAL_COLOUR = {
    Colour.WHITE: wording(
        "log.initial_white", "Where neither has played, an odd number gets the initial colour, White."
    ),
    Colour.BLACK: wording(
        "log.initial_black", "Where neither has played, an odd number gets the initial colour, Black."
    ),
}
LOT_NUMBER = wording(
    "log.lot_number",
    "The number is the TPN, counting only players who have been in a pairing or are in this one.",
)

# The tables' headings
NUMBER_HEADING = wording("log.heading.number", "No.", context="column: a player's rank in a bracket")
PLAYER_HEADING = wording("log.heading.player", "Player (TPN)")
SCORE_HEADING = wording("log.heading.score", "Score", context="column: a player's points")
BUCHHOLZ_HEADING = wording("log.heading.buchholz", "BH", context="column: short for Buchholz")
SONNEBORN_BERGER_HEADING = wording(
    "log.heading.sonneborn_berger", "SB", context="column: short for Sonneborn-Berger"
)
COLOURS_HEADING = wording("log.heading.colours", "Colours", context="column: a player's colours so far")
PREFERS_HEADING = wording("log.heading.prefers", "Prefers", context="column: a player's colour preference")
FLOATS_HEADING = wording("log.heading.floats", "Floats", context="column: a player's earlier floats")
MEETS_HEADING = wording("log.heading.meets", "Meets", context="column: a player's opponent")
BOARD_HEADING = wording("log.heading.board", "Board")
WHITE_HEADING = wording("log.heading.white", "White")
BLACK_HEADING = wording("log.heading.black", "Black")
RULE_HEADING = wording("log.heading.rule", "Rule", context="column: the rule that decided the colours")

# The tables' cells
BYE_CELL = wording("log.cell.bye", "bye", context="in place of an opponent")
FLOATS_DOWN_CELL = wording("log.cell.floats_down", "floats down", context="in place of an opponent")
COLOUR_LETTERS = {
    Colour.WHITE: wording("log.cell.white", "W", context="one letter for a game with White"),
    Colour.BLACK: wording("log.cell.black", "B", context="one letter for a game with Black"),
}
PREFERENCES = {
    Preference(Colour.WHITE, Strength.MILD): wording(
        "log.cell.white_mild", "White, mild", context="colour preference"
    ),
    Preference(Colour.WHITE, Strength.STRONG): wording(
        "log.cell.white_strong", "White, strong", context="colour preference"
    ),
    Preference(Colour.WHITE, Strength.ABSOLUTE): wording(
        "log.cell.white_absolute", "White, absolute", context="colour preference"
    ),
    Preference(Colour.BLACK, Strength.MILD): wording(
        "log.cell.black_mild", "Black, mild", context="colour preference"
    ),
    Preference(Colour.BLACK, Strength.STRONG): wording(
        "log.cell.black_strong", "Black, strong", context="colour preference"
    ),
    Preference(Colour.BLACK, Strength.ABSOLUTE): wording(
        "log.cell.black_absolute", "Black, absolute", context="colour preference"
    ),
}
