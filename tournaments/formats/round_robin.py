"""The round robin: everyone meets everyone, by a schedule that is published whole and that no result changes (C.05)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Max, Min, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from pairing import Event, Result, RoundRobin
from pairing._internal import (
    OPEN_GAMES,
    PLAYED_GAMES,
    Message,
    ScheduledRound,
    meetings,
    round_count,
    rules_of,
    schedule,
    schedule_breaches,
)
from tournaments.formats.interface import Feature, Format
from tournaments.models import MAX_ROUNDS, Entry, Record, Round, Tournament
from tournaments.models.tournament import MAX_CYCLES
from trf_io._internal import trf_format


class RoundRobinFormat(Format):
    features = frozenset({Feature.SCHEDULE, Feature.SQUARE_TABLE})
    advice = gettext_lazy(
        "For a small field, such as a club championship or a norm event. Everyone meets everyone, "
        "and games can be played in any order."
    )
    unused_settings = frozenset(
        {"planned_rounds", "system", "initial_colour", "initial_colour_by_lot", "baku"}
        | {"bye_limit", "last_bye_round", "postponed_points"}
        | {f"{kind}_bye_points" for kind in ("allocated", "full", "half", "zero")}
    )
    absence_label = pgettext_lazy("has no game in a round robin's round", "Rests")
    file_format = RoundRobin(custom=True)
    ranks_rounds_in_play = True
    counts_forfeits_as_games = True

    def event_format(self, tournament: Tournament, entries: Iterable[Entry] = ()) -> RoundRobin:
        withdrawn = (entry.tpn for entry in entries if entry.is_withdrawn and tournament.drops_early_leavers)
        swap = tournament.swaps_rounds or tournament.cycles != 2
        return RoundRobin(tournament.cycles, swap=swap, withdrawn=frozenset(withdrawn))

    def description(self, tournament: Tournament) -> str:
        if tournament.cycles <= 2:
            return _("Double round robin") if tournament.cycles == 2 else _("Round robin")
        text = ngettext(
            "Round robin of %(count)d cycle", "Round robin of %(count)d cycles", tournament.cycles
        )
        return text % {"count": tournament.cycles}

    def round_count(self, tournament: Tournament) -> int:
        if tournament.rounds.exists():
            return tournament.planned_rounds
        players = tournament.entries.count()
        rounds = round_count(players, tournament.cycles)
        return rounds if players >= 2 and rounds <= MAX_ROUNDS else 0

    def schedule(self, tournament: Tournament, players: int) -> list[ScheduledRound]:
        return schedule(players, self.event_format(tournament))

    def current_round(self, rounds: Sequence[Round]) -> Round | None:
        """The first with a game that is neither decided nor postponed, or else the last."""
        return next((round for round in rounds if not round.is_closed), rounds[-1] if rounds else None)

    def last_paired_on_results(self, published: int) -> int:
        return 0

    def standings_round(self, rounds: Sequence[Round], event: Event) -> int:
        return rules_of(event.format).standings_round(event)

    def schedule_breaches(self, event: Event) -> list[Message]:
        assert isinstance(event.format, RoundRobin)
        return schedule_breaches(event, event.format.cycles)

    def objection_to_entries(self, tournament: Tournament) -> str | None:
        if not tournament.rounds.exists():
            return None
        return _(
            "The schedule is published. A new player must take over a number, or the draw must be made again."
        )

    def start_list(self, tournament: Tournament) -> object:
        return list(tournament.entries.values_list("pk", "tpn"))

    def numbers_are_fixed(self, tournament: Tournament) -> bool:
        return bool(tournament.start_list_digest) or tournament.rounds.exists()

    def withdrawal_round(self, entry: Entry) -> int:
        """That of their first forfeit, not counting a game that was postponed: they may have played on since."""
        lost = self.games_lost_by_withdrawing(entry).exclude(result=Result.POSTPONED)
        if first := lost.aggregate(first=Min("round_number"))["first"]:
            return int(first)
        played = entry.records.filter(result__in=PLAYED_GAMES).aggregate(last=Max("round_number"))
        return min(int(played["last"] or 0) + 1, entry.tournament.last_round)

    def return_round(self, entry: Entry) -> int:
        return min(entry.withdrawn_from or 1, entry.tournament.last_round)

    def games_lost_by_withdrawing(self, entry: Entry) -> QuerySet[Record]:
        """C.05 6.6: every game not yet played. In the rounds to come, that includes those with earlier leavers."""
        in_play = entry.tournament.rounds.filter(state=Round.State.PUBLISHED)
        remaining = Q(result__in=OPEN_GAMES)
        if current := in_play.aggregate(first=Min("number"))["first"]:
            leavers = Record.objects.filter(opponent=entry, by_withdrawal=True, round_number__gte=current)
            remaining |= Q(round_number__in=leavers.values("round_number"))
        return entry.records.filter(remaining)

    def settings_from(self, event: Event) -> dict[str, Any]:
        format = _round_robin(event)
        return {"cycles": format.cycles, "swaps_rounds": format.swap}

    def as_imported(self, event: Event) -> Event:
        """Rounds that follow the Berger table go on by it. Any others are kept as they are."""
        event = replace(event, format=replace(_round_robin(event), custom=False))
        event = trf_format(event.format).as_played(event)
        format, size = _round_robin(event), len(event.players)
        rounds = round_count(size, format.cycles)
        if format.custom:
            has_all_games = 2 * meetings(event).total() >= format.cycles * size * (size - 1)
            rounds = event.rounds_paired if has_all_games else max(rounds, event.rounds)
        return replace(event, rounds=rounds)

    def objection_to_import(self, event: Event) -> str | None:
        format = _round_robin(event)
        if format.cycles > MAX_CYCLES:
            text = _("As a round robin the event has %(number)d cycles, and the site’s limit is %(limit)d.")
            return text % {"number": format.cycles, "limit": MAX_CYCLES}
        if event.rounds > MAX_ROUNDS:
            text = _("As a round robin the event has %(number)d rounds, and the site’s limit is %(limit)d.")
            return text % {"number": event.rounds, "limit": MAX_ROUNDS}
        if format.custom and event.rounds_paired < event.rounds:
            text = _(
                "The round robin cannot be completed: the file ends with round %(paired)d of %(last)d, "
                "and its rounds are not the Berger table’s. Export it again with every round paired."
            )
            return text % {"paired": event.rounds_paired, "last": event.rounds}
        return None


def _round_robin(event: Event) -> RoundRobin:
    assert isinstance(event.format, RoundRobin)
    return event.format
