"""The prize list that the desks and the public page show."""

from tournaments.models import Tournament
from tournaments.services.prizes.prize_list import PrizeList
from tournaments.services.state import tournament_cache


def present_prizes(tournament: Tournament) -> PrizeList:
    cache = tournament_cache.of(tournament)
    return PrizeList(cache.state, cache.standings(None))
