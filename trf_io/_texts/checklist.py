"""What the rating report's checklist says. A submission stores these as data, so every code must stay."""

from pairing._internal import wording

# The file
POINTS_NOT_SHOWN = wording(
    "checklist.points_not_shown", "The total holds points that this round's block does not show."
)
OUT_OF_COLUMNS = wording("checklist.out_of_columns", "All after the name is out of its columns.")

# The event
EVENT_LACKS = {
    "name": wording("checklist.no_event_name", "The event has no name."),
    "city": wording("checklist.no_place", "The event has no place."),
    "federation": wording("checklist.no_event_federation", "The event has no federation."),
    "start_date": wording("checklist.no_start_date", "The event has no start date."),
    "end_date": wording("checklist.no_end_date", "The event has no end date."),
    "chief_arbiter": wording("checklist.no_chief_arbiter", "The event has no chief arbiter."),
}
BAD_FEDERATION = wording(
    "checklist.bad_federation", "%(text)s is not a federation's three-letter code, such as SWE."
)
DATES_REVERSED = wording("checklist.dates_reversed", "The event ends before it starts.")
NO_ROUND_DATES = wording(
    "checklist.no_round_dates", "No date is given for round %(rounds)s. TRF-2026 asks for one for each round."
)
ROUND_DATE_OUTSIDE = wording(
    "checklist.round_date_outside", "The round's date, %(day)s, is outside the event's dates."
)
NO_TIME_CONTROL = wording("checklist.no_time_control", "The event has no time control.")
BAD_TIME_CONTROL = wording(
    "checklist.bad_time_control",
    "The time control %(text)s is not understood. Write it like “90 min + 30 s”.",
)
STANDARD_TOO_SHORT = wording(
    "checklist.standard_too_short",
    "FIDE will not rate the games of players rated %(limit)d or more. The highest rating here is %(highest)d, "
    "which needs %(needed)d min for 60 moves, and the time control gives %(given)d min.",
)
FIRST_PERIOD_TOO_SHORT = wording(
    "checklist.first_period_too_short",
    "FIDE will not rate this time control: its first period needs at least 30 moves, and has %(moves)d.",
)
BLITZ_TOO_SHORT = wording(
    "checklist.blitz_too_short",
    "FIDE will not rate this time control: blitz needs more than 3 minutes for 60 moves.",
)
UNEQUAL_CLOCKS = wording(
    "checklist.unequal_clocks",
    "FIDE will not rate this time control: in rapid and blitz both players need the same time.",
)

# Rounds and games
ENDED_EARLY = wording(
    "checklist.ended_early",
    "The event was ended early: it has %(played)d of its %(count)d planned rounds.",
    "The event was ended early: it has %(played)d of its %(count)d planned rounds.",
)
IN_PROGRESS = wording(
    "checklist.in_progress",
    "The event is still in progress: it has %(played)d of its %(count)d planned rounds.",
    "The event is still in progress: it has %(played)d of its %(count)d planned rounds.",
)
GAMES_TO_PLAY = wording(
    "checklist.games_to_play",
    "The event is still in progress: %(count)d of its %(total)d games is yet to be played.",
    "The event is still in progress: %(count)d of its %(total)d games are yet to be played.",
)
GAME_POSTPONED = wording("checklist.game_postponed", "The game against player %(opponent)d is postponed.")
GAME_WITHOUT_RESULT = wording(
    "checklist.game_without_result", "The game against player %(opponent)d has no result."
)

# Players
NAMELESS = wording("checklist.nameless", "The player", context="in place of a missing name")
NO_LATIN_NAME = wording("checklist.no_latin_name", "The player has no name in Latin letters.")
NAME_NOT_LATIN = wording(
    "checklist.name_not_latin", "%(typed)s is written as %(spelled)s. Check this against FIDE's spelling."
)
NAME_CUT = wording(
    "checklist.name_cut",
    "The name is cut to its %(count)d column, as %(text)s.",
    "The name is cut to its %(count)d columns, as %(text)s.",
)
NATIONAL_ID_CUT = wording(
    "checklist.national_id_cut",
    "The national ID is cut to its %(count)d column, as %(text)s.",
    "The national ID is cut to its %(count)d columns, as %(text)s.",
)
BAD_BIRTH_DATE = wording("checklist.bad_birth_date", "%(name)s has an impossible birth date, %(text)s.")
NO_FIDE_ID = wording("checklist.no_fide_id", "%(name)s has no FIDE ID.")
SAME_FIDE_ID = wording("checklist.same_fide_id", "%(name)s has the FIDE ID of player %(other)d.")
PLAYER_LACKS = {
    "federation": wording("checklist.no_federation", "%(name)s has no federation given."),
    "sex": wording("checklist.no_sex", "%(name)s has no sex given."),
    "birth_date": wording("checklist.no_birth_date", "%(name)s has no birth date given."),
}
