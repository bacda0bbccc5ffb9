"""The errors that can reach a user of the site. A job stores them, so their codes must stay."""

from pairing._messages import Message, grouped, wording
from pairing._search_limits import PassedLimit

TOO_MANY_PLAYERS = wording(
    "event.too_many_players",
    "The event has %(count)s player; the limit is %(limit)s.",
    "The event has %(count)s players; the limit is %(limit)s.",
)
TOO_MANY_ROUNDS = wording(
    "event.too_many_rounds",
    "The event has %(count)d round; the limit is %(limit)d.",
    "The event has %(count)d rounds; the limit is %(limit)d.",
)
NO_ROUNDS = wording("event.no_rounds", "The event must have at least one round.")
SHARED_TPN = wording(
    "event.shared_tpn", "%(count)d player has TPN %(tpn)d.", "%(count)d players have TPN %(tpn)d."
)
ALL_PAIRED = wording("event.all_paired", "The event's last round, round %(round)d, has already been paired.")
LOW_TPN = wording("event.low_tpn", "A player has TPN %(tpn)d, but TPNs start at 1.")
TOO_FEW_FOR_ROUND_ROBIN = wording(
    "event.too_few_for_round_robin", "A round robin needs at least two players."
)
CUSTOM_SCHEDULE = wording(
    "event.custom_schedule", "This round robin has a schedule of its own, so no table gives its rounds."
)

# What is wrong with one player's record of one round.
NO_NAME = wording("record.no_name", "player", context="stands where a player's name is missing")
NO_RESULT = wording(
    "record.no_result", "Round %(round)d, %(name)s (TPN %(tpn)d): the game has no result yet."
)
NO_OPPONENT = wording(
    "record.no_opponent", "Round %(round)d, %(name)s (TPN %(tpn)d): the game has no opponent."
)
BYE_WITH_OPPONENT = wording(
    "record.bye_with_opponent", "Round %(round)d, %(name)s (TPN %(tpn)d): a bye cannot have an opponent."
)
UNKNOWN_OPPONENT = wording(
    "record.unknown_opponent",
    "Round %(round)d, %(name)s (TPN %(tpn)d): there is no other player with TPN %(opponent)d.",
)
NOT_MUTUAL = wording(
    "record.not_mutual",
    "Round %(round)d, %(name)s (TPN %(tpn)d): the opponent, TPN %(opponent)d, is not paired with this player.",
)
PLAYED_BY_ONE = wording(
    "record.played_by_one",
    "Round %(round)d, %(name)s (TPN %(tpn)d): the game counts as played, but not for the opponent, TPN %(opponent)d.",
)
WRONG_COLOURS = wording(
    "record.wrong_colours",
    "Round %(round)d, %(name)s (TPN %(tpn)d): the game needs one player with White and one with Black.",
)

UNKNOWN_TIEBREAK = wording("tiebreak.unknown", "“%(code)s” is not a tie-break. The codes are %(codes)s.")
UNKNOWN_MODIFIER = wording(
    "tiebreak.unknown_modifier", "“%(code)s” is not a tie-break: %(kind)s takes %(modifiers)s."
)
NO_MODIFIER = wording("tiebreak.no_modifier", "“%(code)s” is not a tie-break: %(kind)s takes no modifier.")
NO_BUCHHOLZ = wording(
    "tiebreak.no_buchholz", "“%(code)s” is a kind of Buchholz, which a round robin may not use (C.07 8)."
)

_NODE_LIMIT = wording("limit.nodes", "The search passed its node limit (%(nodes)s).")
_TIME_LIMIT = wording("limit.seconds", "The search passed its time limit (%(seconds)s s).")


def limit_text(limit: PassedLimit) -> Message:
    if limit.nodes is not None:
        return _NODE_LIMIT(nodes=grouped(limit.nodes))
    return _TIME_LIMIT(seconds=f"{limit.seconds:g}")
