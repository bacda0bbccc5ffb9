"""The names beyond the public API of `pairing` that the rest of Burstein uses. They may change in any release.

The other packages import from `pairing` or from here, and from no other module of the library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pairing._acceleration import (
    allows_baku,
    baku_group_size,
    baku_virtual_points,
    last_of_group_a,
    with_baku,
)
from pairing._cards import Card, pairing_cards
from pairing._colour_preference import Strength
from pairing._event import (
    ABSENT,
    BYES,
    FORFEITS,
    GAMES,
    MAX_PLAYERS,
    MAX_ROUNDS,
    OPEN_GAMES,
    PLAYED_GAMES,
    ZERO,
    Format,
    bonus_after,
    last_round_paired,
    was_in_pairing,
)
from pairing._formats import rules_of
from pairing._messages import (
    Language,
    Message,
    Wording,
    at_moment,
    fits_every_zone,
    grouped,
    listed,
    message_from_json,
    message_to_json,
    on_day,
    texts_in,
    with_texts_replaced,
    wording,
)
from pairing._points import format_points
from pairing._reasons import Ground, Reason
from pairing._search_limits import DEFAULT_LIMITS, NO_LIMITS
from pairing._search_log import ByeLog, FloaterLog, SearchLog
from pairing._why_not import message_of_answer
from pairing._wording.impasse_text import impasse_summary
from pairing._wording.log_text import (
    Section,
    failed_search,
    log_text,
    search_log_of,
    sections_of_log,
    text_of_sections,
)
from pairing._wording.names import name_with_tpn
from pairing._wording.reason_text import article_text

if TYPE_CHECKING:
    from pairing._explanation.board import BoardExplanation, Obstacle, explain_board
    from pairing._generator import Count, Recipe, generate, random_recipe, recipe_of
    from pairing._hand_pairing import absolute_breaches, breaches, cards_by_tpn, proposal
    from pairing._ratings import (
        K_FACTORS,
        PER_CENT,
        Performance,
        RatingChange,
        likely_k_factor,
        performance_rating,
        rating_change,
    )
    from pairing._round_robin.berger import ScheduledRound, round_count, schedule
    from pairing._round_robin.schedule_check import meetings, schedule_breaches
    from pairing._round_robin.varma import RESTRICTED_FIELDS, restricted_draw
    from pairing._standings import allowed_tiebreaks, explain_tiebreaks, format_value, ranks
    from pairing._tiebreaks import is_tiebreak, tiebreak
    from pairing._tiebreaks.given import GIVEN_TIEBREAKS, LOTS, PLAY_OFF, TYPED
    from pairing._tiebreaks.steps import Mean, PerfectPerformance, Source, TieBreakExplanation, TieBreakStep
    from pairing._tiebreaks.table import Cut

__all__ = [  # noqa: RUF022
    # Kinds of result, points, and the size of an event
    "ABSENT", "BYES", "FORFEITS", "GAMES", "MAX_PLAYERS", "MAX_ROUNDS", "OPEN_GAMES", "PLAYED_GAMES", "ZERO",
    "format_points",
    "bonus_after", "last_round_paired", "was_in_pairing",
    # Messages as data
    "Language", "Message", "Wording", "at_moment", "fits_every_zone", "grouped", "listed", "message_from_json",
    "message_to_json", "on_day", "texts_in", "with_texts_replaced", "wording",
    # Baku acceleration
    "allows_baku", "baku_group_size", "baku_virtual_points", "last_of_group_a", "with_baku",
    # Pairing cards and colour preferences
    "Card", "Strength", "pairing_cards",
    # Limits of a search
    "DEFAULT_LIMITS", "NO_LIMITS",
    # The search log as data
    "ByeLog", "FloaterLog", "Ground", "Reason", "SearchLog", "failed_search", "search_log_of",
    # The search log and "why not?" as messages and as text
    "Section", "article_text", "impasse_summary", "log_text", "message_of_answer", "name_with_tpn",
    "sections_of_log", "text_of_sections",
    # Why two players meet
    "BoardExplanation", "Obstacle", "explain_board",
    # Pairing by hand
    "absolute_breaches", "breaches", "cards_by_tpn", "proposal",
    # An event's format
    "Format", "rules_of",
    # A round robin's schedule and draw
    "RESTRICTED_FIELDS", "ScheduledRound", "meetings", "restricted_draw", "round_count", "schedule",
    "schedule_breaches",
    # Tie-breaks
    "allowed_tiebreaks", "format_value", "is_tiebreak", "ranks", "tiebreak",
    "GIVEN_TIEBREAKS", "LOTS", "PLAY_OFF", "TYPED",
    # The steps of a player's tie-breaks
    "Cut", "Mean", "PerfectPerformance", "Source", "TieBreakExplanation", "TieBreakStep", "explain_tiebreaks",
    # Rating arithmetic
    "K_FACTORS", "PER_CENT", "RatingChange", "Performance", "likely_k_factor",
    "performance_rating", "rating_change",
    # Random tournaments
    "Count", "Recipe", "generate", "random_recipe", "recipe_of",
]  # fmt: skip

# These are loaded on first use, so that `burstein pair` and the search process start without them.
_LAZY_NAMES = {
    "_explanation.board": ("BoardExplanation", "Obstacle", "explain_board"),
    "_generator": ("Count", "Recipe", "generate", "random_recipe", "recipe_of"),
    "_hand_pairing": ("absolute_breaches", "breaches", "cards_by_tpn", "proposal"),
    "_ratings": (
        "K_FACTORS",
        "PER_CENT",
        "Performance",
        "RatingChange",
        "likely_k_factor",
        "performance_rating",
        "rating_change",
    ),
    "_round_robin.berger": ("ScheduledRound", "round_count", "schedule"),
    "_round_robin.schedule_check": ("meetings", "schedule_breaches"),
    "_round_robin.varma": ("RESTRICTED_FIELDS", "restricted_draw"),
    "_standings": ("allowed_tiebreaks", "explain_tiebreaks", "format_value", "ranks"),
    "_tiebreaks": ("is_tiebreak", "tiebreak"),
    "_tiebreaks.given": ("GIVEN_TIEBREAKS", "LOTS", "PLAY_OFF", "TYPED"),
    "_tiebreaks.steps": ("Mean", "PerfectPerformance", "Source", "TieBreakExplanation", "TieBreakStep"),
    "_tiebreaks.table": ("Cut",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return getattr(import_module(f"pairing.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
