"""What the TRF reader says."""

from pairing import Colour, Result
from pairing._internal import wording

# The file as a whole
OVER_LIMIT = {
    "lines": wording(
        "trf.too_many_lines",
        "The file is over the limit of %(count)s line.",
        "The file is over the limit of %(count)s lines.",
    ),
    "players": wording(
        "trf.too_many_players",
        "The file is over the limit of %(count)s player.",
        "The file is over the limit of %(count)s players.",
    ),
    "rounds": wording(
        "trf.too_many_rounds",
        "The file is over the limit of %(count)s round.",
        "The file is over the limit of %(count)s rounds.",
    ),
}
NOT_TRF = wording("trf.not_trf", "This is not a TRF: it has no player lines, which start with “001”.")
TEAM_FILE = wording(
    "trf.team_file", "This is a team event's file (record %(record)s). Burstein reads individual events only."
)
VEGA_FILE = wording(
    "trf.vega_file", "This looks like Vega's own .tdf format. Export the FIDE rating report instead."
)
TABS = wording("trf.tabs", "Tabs are read as reaching to every eighth column.")
NO_BLANK_AFTER_CODE = wording("trf.no_blank_after_code", "Column 4 of a %(record)s record must be blank.")
UNREADABLE_RECORD = wording(
    "trf.unreadable_record", "%(text)s cannot be read. It should look like “%(example)s”."
)

# Lines that are left out
UNKNOWN_RECORDS = wording(
    "trf.unknown_records",
    "Burstein does not read the record %(text)s, so line %(lines)s is left out.",
    "Burstein does not read the record %(text)s, so lines %(lines)s are left out.",
)
NO_RECORDS = wording(
    "trf.no_records",
    "Line %(lines)s does not start with a record's code, and is left out.",
    "Lines %(lines)s do not start with a record's code, and are left out.",
)
MISTYPED_PLAYER_LINE = wording(
    "trf.mistyped_player_line",
    "This looks like a player's line, but it starts with %(text)s and not “001”. The player is left out.",
)
REPLACED = wording("trf.replaced", "This line is left out, since line %(line)d gives another value.")
LONE_FORBIDDEN = wording(
    "trf.lone_forbidden", "A forbidden pair needs two players, so this line is left out."
)
ENDED_ELSEWHERE = wording(
    "trf.ended_elsewhere",
    "This line is left out: it says that the event ended after round %(round)d, which is not the file's last.",
)
TIME_CONTROL_FROM_222 = wording(
    "trf.time_control_from_222", "The time control is taken from line %(line)d, and %(text)s is left out."
)
BAD_222 = wording("trf.bad_222", "%(text)s is not a time control in seconds, and is left out.")

# The header
PLAYER_COUNT = wording(
    "trf.player_count",
    "The header counts %(count)d players, but the file has lines for %(found)d.",
    "The header counts %(count)d players, but the file has lines for %(found)d.",
)
TOO_MANY_TIEBREAKS = wording(
    "trf.too_many_tiebreaks", "The tie-breaks after the first %(limit)d are left out."
)
POINTS_NOT_FIRST = wording(
    "trf.points_not_first", "The file ranks by a tie-break before points; here points come first."
)
BAD_DATE = wording("trf.bad_date", "%(text)s is not a date, and is left out.")
DATE_ORDER = wording("trf.date_order", "%(text)s is read as %(order)s.")
ROUND_DATE_ORDER = wording("trf.round_date_order", "The round dates are read as %(order)s.")

# A player's details
BAD_TPN = wording("trf.bad_tpn", "Columns 5-8 should hold a pairing number from 1 to 9999, not %(text)s.")
TPN_USED = wording("trf.tpn_used", "The pairing number %(tpn)d is already used on line %(line)d.")
BAD_POINTS = wording("trf.bad_points", "%(text)s is not a number of points.")
BAD_RATING = wording("trf.bad_rating", "%(text)s is not a rating from 0 to 9999.")
BAD_FIDE_ID = wording("trf.bad_fide_id", "%(text)s is not a FIDE ID.")
BAD_RANK = wording("trf.bad_rank", "%(text)s is not a rank.")
BAD_TITLE = wording("trf.bad_title", "%(text)s is not a FIDE playing title, and is left out.")
BIRTH_DATE_ORDER = wording("trf.birth_date_order", "Birth dates are read as %(order)s.")
BYTE_COLUMNS = wording("trf.byte_columns", "Columns are counted in bytes, not in letters.")
SHIFTED_RIGHT = wording(
    "trf.shifted_right",
    "All after the name stands %(shift)d too far to the right, and was read as if in place.",
)
SHIFTED_LEFT = wording(
    "trf.shifted_left",
    "All after the name stands %(shift)d too far to the left, and was read as if in place.",
)
NATIONAL_RECORDS = wording(
    "trf.national_records", "The lines that start with %(federation)s are read as national records."
)
STRAY_NATIONAL_RECORD = wording("trf.stray_national_record", "This national record belongs to no player.")
UNKNOWN_PLAYER = wording("trf.unknown_player", "There is no player %(tpn)d.")
RENUMBERED = wording(
    "trf.renumbered", "“XXC rank” seeds the players by the order of their lines, so they are renumbered."
)

# Games
BAD_BLOCK = wording(
    "trf.bad_block", "%(text)s is not an opponent, a colour and a result in their columns, like “12 w 1”."
)
UNKNOWN_RESULT = wording(
    "trf.unknown_result",
    "%(text)s does not end in a result, so the game is read as postponed, with its result unknown.",
)
UNKNOWN_OPPOSITE = wording(
    "trf.unknown_opposite", "This result is left out, since that of the opponent, %(opponent)d, is unknown."
)
POSTPONED_ALONE = wording("trf.postponed_alone", "%(text)s is a postponed game without an opponent.")
COLOUR_FROM_OPPONENT = wording(
    "trf.colour_from_opponent", "The missing colour is taken from the opponent's line."
)
READ_AS_POSTPONED = wording(
    "trf.read_as_postponed", "A game with no result in an earlier round is read as postponed."
)
ROUND_IN_PROGRESS = wording("trf.round_in_progress", "Games with no result are read as still being played.")
GAME_REWRITTEN = {
    Result.FULL_BYE: wording(
        "trf.rewritten_full",
        "The game against the missing player %(opponent)d is rewritten as a full-point bye.",
    ),
    Result.HALF_BYE: wording(
        "trf.rewritten_half",
        "The game against the missing player %(opponent)d is rewritten as a half-point bye.",
    ),
    Result.ZERO_BYE: wording(
        "trf.rewritten_zero",
        "The game against the missing player %(opponent)d is rewritten as a zero-point bye.",
    ),
}

# Byes
BYE_WITH_OPPONENT = wording(
    "trf.bye_with_opponent",
    "%(text)s in round %(round)d has both an opponent and a bye. Give the game's result, or remove the opponent.",
)
OLD_BYES = wording("trf.old_byes", "A result without an opponent is read as a bye or an absence.")
SURPLUS_BYES = wording("trf.surplus_byes", "Byes after the last round are left out.")
TWO_ALLOCATED_BYES = wording(
    "trf.two_allocated_byes", "Player %(tpn)d also has this round's pairing-allocated bye."
)
PRESET_BYE = wording(
    "trf.preset_bye",
    "The allocated bye is set in advance, so the player is left out of this round's pairing.",
)
BYE_CONTRADICTED = wording(
    "trf.bye_contradicted", "This bye contradicts the player's own line, which is followed."
)
READ_AS_ALLOCATED_BYE = wording(
    "trf.read_as_allocated_bye", "The round's only full-point bye is read as the pairing-allocated bye."
)
BYE_FROM_TOTAL = {
    Result.FULL_BYE: wording(
        "trf.full_bye_from_total",
        "The round has no result, but the total has points for it: read as a full-point bye.",
    ),
    Result.HALF_BYE: wording(
        "trf.half_bye_from_total",
        "The round has no result, but the total has points for it: read as a half-point bye.",
    ),
}

# The number of rounds, and the initial colour
ROUNDS_ASSUMED = wording(
    "trf.rounds_assumed",
    "The file does not give the planned number of rounds (142 or XXR), so it is taken as %(rounds)d.",
)
ROUNDS_EXCEEDED = wording(
    "trf.rounds_exceeded",
    "The file plans %(count)d rounds but holds %(paired)d, which counts.",
    "The file plans %(count)d rounds but holds %(paired)d, which counts.",
)
TWO_ROUND_COUNTS = wording(
    "trf.two_round_counts", "The file gives both %(first)d and %(second)d as the number of rounds."
)
BOTH_COLOURS = wording("trf.both_colours", "The file gives both initial colours.")
COLOUR_FROM_ROUND_1 = {
    Colour.WHITE: wording(
        "trf.white_from_round_1", "The file gives no initial colour (152 or XXC). Round 1 shows it as White."
    ),
    Colour.BLACK: wording(
        "trf.black_from_round_1", "The file gives no initial colour (152 or XXC). Round 1 shows it as Black."
    ),
}
COLOUR_ASSUMED = wording(
    "trf.colour_assumed", "The file gives no initial colour (152 or XXC), so it is taken as White."
)

# The system, and acceleration
SYSTEM_FROM_TYPE = wording("trf.system_from_type", "The system, %(system)s, is taken from record 092.")
FOREIGN_TYPE = wording(
    "trf.foreign_type", "The event is described as %(text)s, which Burstein does not pair."
)
UNCODED_TYPE = wording(
    "trf.uncoded_type",
    "The event is described as %(text)s, but it is read as a Swiss. "
    "A round robin needs a line such as “192 BERGER_ROUNDROBIN” or “192 CUSTOM_ROUNDROBIN”.",
)
FOREIGN_SYSTEM = wording(
    "trf.foreign_system", "The file's system is %(text)s. Burstein pairs only the Dutch and Burstein systems."
)
OLD_RULES = wording(
    "trf.old_rules", "The file follows the rules of %(year)s; Burstein pairs by those of February 2026."
)
BAKU_ASSUMED = wording(
    "trf.baku_assumed", "Baku acceleration is named but not spelled out: group A is the top %(size)d."
)
BAKU_SCORING = wording(
    "trf.baku_scoring", "Baku acceleration needs a win to be worth two draws, and a loss nothing."
)
ACCELERATION_OVERLAPS = wording("trf.acceleration_overlaps", "The acceleration records overlap.")

# Scoring
SCORING_ASSUMED = wording(
    "trf.scoring_assumed",
    "The file states no scoring. Its totals fit %(win)s-%(draw)s-%(loss)s, with %(bye)s for the bye.",
)
TOTAL_MISMATCH = wording(
    "trf.total_mismatch", "The total is given as %(stated)s, but the rounds add up to %(total)s."
)
TOTALS_ACCELERATED = wording(
    "trf.totals_accelerated", "The totals are read as including the virtual points of the acceleration."
)
SCORING_BY_COLOUR = wording(
    "trf.scoring_by_colour",
    "XXS gives %(white)s and %(black)s different points. Scoring by colour is not supported.",
)
ABNORMAL_POINTS = wording(
    "trf.abnormal_points",
    "These points (record 299) cannot be applied, and are left out. Check their columns, round and players.",
)
RESULT_REVALUED = wording(
    "trf.result_revalued",
    "The difference from the result's usual points is read as bonus or penalty points.",
)
