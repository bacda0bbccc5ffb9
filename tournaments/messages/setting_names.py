"""The name of each setting of a tournament, for the history."""

from pairing._internal import wording

SETTING_NAMES = {
    "visibility": wording("setting.visibility", "visibility", context="a setting"),
    "name": wording("setting.name", "name", context="a setting"),
    "prize_sharing": wording("setting.prize-sharing", "sharing of prize money", context="a setting"),
    "place": wording("setting.place", "place", context="a setting"),
    "federation": wording("setting.federation", "federation", context="a setting"),
    "language": wording("setting.language", "language", context="a setting"),
    "time_zone": wording("setting.time-zone", "time zone", context="a setting"),
    "start_date": wording("setting.start-date", "first day", context="a setting"),
    "end_date": wording("setting.end-date", "last day", context="a setting"),
    "round_dates": wording("setting.round-dates", "round dates", context="a setting"),
    "round_times": wording("setting.round-times", "round times", context="a setting"),
    "description": wording("setting.description", "description", context="a setting"),
    "venue": wording("setting.venue", "venue", context="a setting"),
    "venue_address": wording("setting.venue-address", "address of the venue", context="a setting"),
    "contact": wording("setting.contact", "contact", context="a setting"),
    "chief_arbiter": wording("setting.chief-arbiter", "chief arbiter", context="a setting"),
    "deputy_arbiters": wording("setting.deputy-arbiters", "deputy arbiters", context="a setting"),
    "time_control": wording("setting.time-control", "time control", context="a setting"),
    "fide_rated": wording("setting.fide-rated", "FIDE rated", context="a setting"),
    "rating_kind": wording("setting.rating-kind", "kind of rating", context="a setting"),
    "rating_source": wording("setting.rating-source", "list for pairing", context="a setting"),
    "section_name": wording("setting.section-name", "name of the section", context="a setting"),
    "min_rating": wording("setting.min-rating", "lowest rating", context="a setting"),
    "max_rating": wording("setting.max-rating", "highest rating", context="a setting"),
    "min_age": wording("setting.min-age", "lowest age", context="a setting"),
    "max_age": wording("setting.max-age", "highest age", context="a setting"),
    "only_sex": wording("setting.only-sex", "sex", context="a setting"),
    "currency": wording("setting.currency", "currency", context="a setting"),
    "format": wording("setting.format", "format", context="a setting"),
    "cycles": wording("setting.cycles", "cycles", context="a setting"),
    "swaps_rounds": wording("setting.swaps-rounds", "the swap of two rounds", context="a setting"),
    "drops_early_leavers": wording("setting.drops-early-leavers", "early withdrawals", context="a setting"),
    "planned_rounds": wording("setting.planned-rounds", "rounds", context="a setting"),
    "system": wording("setting.system", "pairing system", context="a setting"),
    "initial_colour": wording("setting.initial-colour", "initial colour", context="a setting"),
    "check_in_required": wording("setting.check-in-required", "players must check in", context="a setting"),
    "bye_limit": wording("setting.bye-limit", "byes per player", context="a setting"),
    "last_bye_round": wording("setting.last-bye-round", "last round for a bye", context="a setting"),
    "typed_tiebreak_name": wording(
        "setting.typed-tiebreak-name", "name of the typed tie-break", context="a setting"
    ),
    "club_table_players": wording(
        "setting.club-table-players", "players who count for a club", context="a setting"
    ),
    "baku": wording("setting.baku", "Baku acceleration", context="a setting"),
    "win_points": wording("setting.win-points", "win", context="a setting"),
    "draw_points": wording("setting.draw-points", "draw", context="a setting"),
    "loss_points": wording("setting.loss-points", "loss", context="a setting"),
    "allocated_bye_points": wording(
        "setting.allocated-bye-points", "pairing-allocated bye", context="a setting"
    ),
    "forfeit_win_points": wording("setting.forfeit-win-points", "forfeit win", context="a setting"),
    "forfeit_loss_points": wording("setting.forfeit-loss-points", "forfeit loss", context="a setting"),
    "full_bye_points": wording("setting.full-bye-points", "full-point bye", context="a setting"),
    "half_bye_points": wording("setting.half-bye-points", "half-point bye", context="a setting"),
    "zero_bye_points": wording("setting.zero-bye-points", "zero-point bye", context="a setting"),
    "postponed_points": wording("setting.postponed-points", "postponed game", context="a setting"),
}
