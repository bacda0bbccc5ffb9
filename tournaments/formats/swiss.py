"""The Swiss: each round is paired from the results so far, and published by itself (C.04)."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from pairing import Board, Event, Result, Swiss, System
from pairing._internal import Message, breaches
from tournaments.formats.interface import Feature, Format
from tournaments.models import Entry, Round, Tournament
from tournaments.models.round import RESULT_NAMES

CORRECTIONS_END_WITH_ROUND = 4  # C.04.2 2.3


class SwissFormat(Format):
    features = frozenset({Feature.SEARCH, Feature.BYES, Feature.FORBIDDEN_PAIRS, Feature.EARLY_FINISH})
    advice = gettext_lazy(
        "For a field of any size, in as many rounds as you choose. Players meet others with the same score."
    )
    unused_settings = frozenset({"cycles", "swaps_rounds", "drops_early_leavers"})
    absence_label = RESULT_NAMES[Result.ZERO_BYE]
    file_format = Swiss()
    ranks_rounds_in_play = False
    counts_forfeits_as_games = False

    def event_format(self, tournament: Tournament, entries: Iterable[Entry] = ()) -> Swiss:
        return Swiss()

    def description(self, tournament: Tournament) -> str:
        return _("Dutch system") if tournament.system == System.DUTCH else _("Burstein system")

    def warnings(self, tournament: Tournament) -> list[str]:
        found = []
        players = tournament.entries.exclude(withdrawn_from__lte=_published(tournament) + 1).count()
        figures = {"players": players, "most": players - 1 + players % 2}
        if players >= 2 and tournament.planned_rounds > figures["most"]:
            text = ngettext(
                "%(players)d player cannot play all the planned rounds: after round %(most)d all have met.",
                "%(players)d players cannot play all the planned rounds: after round %(most)d all have met.",
                players,
            )
            found.append(text % figures)
        elif players > 2 and 2 * tournament.planned_rounds > players + 1:
            text = ngettext(
                "With %(players)d player, the last of the planned rounds may have no legal pairing.",
                "With %(players)d players, the last of the planned rounds may have no legal pairing.",
                players,
            )
            found.append(text % figures)
        if tournament.scoring.allocated_bye != tournament.win_points:
            found.append(_("The bye is not worth a win. The rules of the event must allow that (C.04.1 3)."))
        return found

    def current_round(self, rounds: Sequence[Round]) -> Round | None:
        return rounds[-1] if rounds else None

    def last_paired_on_results(self, published: int) -> int:
        return published

    def standings_round(self, rounds: Sequence[Round], event: Event) -> int:
        return max((round.number for round in rounds if round.is_closed), default=0)

    def round_breaches(self, before: Event, boards: Sequence[Board], byes: Sequence[int]) -> list[Message]:
        return [breach.message for breach in breaches(before, boards, byes)]

    def objection_to_entries(self, tournament: Tournament) -> str | None:
        """Until the last round closes, two could still get a board (C.04.2 4.4)."""
        is_over = tournament.rounds.filter(number=tournament.last_round, state=Round.State.CLOSED).exists()
        return _("The last round is over.") if is_over else None

    def start_list(self, tournament: Tournament) -> object:
        listed = list(tournament.entries.values_list("pk", "tpn", "rating", "title"))
        return str(tournament.initial_colour), listed

    def numbers_are_fixed(self, tournament: Tournament) -> bool:
        """A draft fixes nothing: it goes out of date instead."""
        return _published(tournament) >= CORRECTIONS_END_WITH_ROUND

    def withdrawal_round(self, entry: Entry) -> int:
        """The first that is not yet published (C.04.2 3.2)."""
        return _published(entry.tournament) + 1

    def return_round(self, entry: Entry) -> int:
        return max(entry.withdrawn_from or 1, _published(entry.tournament) + 1)


def _published(tournament: Tournament) -> int:
    return tournament.rounds.exclude(state=Round.State.DRAFT).count()
