"""A player's card: their games, where they stand, and why."""

from django.http import Http404, HttpRequest, HttpResponse

from pairing import Colour
from pairing._ratings import K_FACTORS, PER_CENT, performance_rating
from tournaments.models import Tournament
from tournaments.services.state import bulletins
from tournaments.services.state.cards import card
from tournaments.services.state.rating_estimate import estimate
from tournaments.views.public.place_chart import marks
from tournaments.views.public.serving import event_page, following, own_result
from tournaments.views.public.workings import worked_out


@following(own_result)
def player(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    bulletin = bulletins.of(tournament)
    if (entry := bulletin.entries.get(entry_id)) is None:
        raise Http404
    state, for_rating = bulletin.own_states(entry)
    ranked, lines = bulletin.ranking(), card(state, entry.tpn, len(state.rounds))
    seat = bulletin.seats().get(entry.pk)
    games = [line for line in lines if line.result in PER_CENT]
    rated = [(line.opponent.rating, line.result) for line in games if line.opponent and line.opponent.rating]
    k = next((k for k in K_FACTORS if str(k) == request.GET.get("k")), None)
    change = estimate(for_rating, entry.tpn, k)
    context = {
        "entry": entry,
        "after_round": ranked.round,
        "row": ranked.by_tpn[entry.tpn],
        "lines": lines,
        "latest_board": seat and seat.board,
        "whites": sum(line.colour is Colour.WHITE for line in games),
        "blacks": sum(line.colour is Colour.BLACK for line in games),
        "performance": performance_rating(rated),
        "change": change,
        "rated_games": [(g, state.entries[g.opponent], change.of(g)) for g in change.games] if change else [],
        "k_factors": K_FACTORS,
        "k_was_chosen": k is not None,
        "marks": marks(bulletin.places_by_round(entry.tpn)) if ranked.round > 1 else [],
        "workings": worked_out(ranked, entry.tpn, lines) if ranked.round else [],
    }
    return event_page(request, tournament, "player", **context)
