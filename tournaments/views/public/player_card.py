"""A player's card: their games, their place and how their tie-breaks are worked out."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from pairing import Result
from pairing._internal import K_FACTORS
from tournaments.formats import Feature, offers, result_name
from tournaments.models import Tournament
from tournaments.services.state import tournament_cache
from tournaments.services.state.player_cards import bonuses, card, mark_uncounted, totals_of
from tournaments.services.state.rating_estimate import estimate, published_k_factor
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import starts_of_games
from tournaments.views.chosen_standings import chosen_round
from tournaments.views.public.cached_views import cached_public_view, event_page, own_result
from tournaments.views.public.place_chart import marks
from tournaments.views.public.tiebreak_steps import tiebreak_workings


@cached_public_view(own_result)
def player(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    """Show a player's card as things stand, or as they stood after the round in `?round=`."""
    cache = tournament_cache.of(tournament)
    if (entry := cache.entries.get(entry_id)) is None:
        raise Http404
    as_of = chosen_round(request, cache)
    state, for_rating = (replace(each, rounds=each.rounds[:as_of]) for each in cache.player_snapshots(entry))
    ranked = cache.ranking(as_of)
    row = ranked.by_tpn[entry.tpn]
    lines = mark_uncounted(card(state, entry.tpn, len(state.rounds)), ranked, entry.tpn)
    seat = cache.records().get(entry.pk) if cache.current_round in state.rounds else None
    has_place = ranked.round > 0 and row.is_ranked
    places = cache.places_by_round(entry.tpn) if has_place and ranked.round > 1 else {}
    published_k = published_k_factor(tournament, entry)
    k_factors = sorted({*K_FACTORS, published_k or K_FACTORS[0]})
    k = next((k for k in k_factors if str(k) == request.GET.get("k")), None)
    change = estimate(for_rating, entry.tpn, k)
    context = {
        "entry": entry,
        "has_left": has_left(entry, len(lines)),
        "as_of": as_of,
        "after_round": ranked.round,
        "is_so_far": not as_of and cache.is_ranking_partial,
        "row": row,
        "lines": lines,
        "absence": _("Did not play")
        if offers(tournament, Feature.BYES)
        else result_name(tournament, Result.ZERO_BYE),
        "bonuses": [
            (number, points > 0, abs(points)) for number, points in bonuses(state, entry.tpn, len(lines))
        ],
        "has_uncounted": not all(line.is_counted for line in lines),
        "days": starts_of_games(tournament, entry) if offers(tournament, Feature.SCHEDULE) else {},
        "current_seat": seat if seat and seat.board else None,
        **totals_of([line for line in lines if line.is_counted or not row.is_counted])._asdict(),
        "change": change,
        "rated_games": [(g, state.entries[g.opponent], change.of(g)) for g in change.games] if change else [],
        "k_factors": k_factors,
        "published_k": published_k,
        "k_was_chosen": k is not None,
        "marks": marks({number: place for number, place in places.items() if number <= ranked.round}),
        "workings": tiebreak_workings(tournament, ranked, entry.tpn, lines) if has_place else [],
    }
    return event_page(request, tournament, "player", **context)
