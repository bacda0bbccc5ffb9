"""A player's card: their games, where they stand, and why."""

from django.http import Http404, HttpRequest, HttpResponse

from pairing import Colour
from pairing.ratings import K_FACTORS, PER_CENT, performance_rating
from tournaments.models import Tournament
from tournaments.services.cards import card
from tournaments.services.rating_estimate import estimate
from tournaments.services.snapshots import View, snapshots
from tournaments.services.standings import ranking
from tournaments.views.public.place_chart import marks
from tournaments.views.public.serving import event_page, public_view
from tournaments.views.public.workings import worked_out


@public_view
def player(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    state, for_rating = snapshots(tournament, View.STANDINGS, View.RATING)
    entry = next((entry for entry in state.entries.values() if entry.pk == entry_id), None)
    if entry is None:
        raise Http404
    ranked, lines = ranking(state), card(state, entry.tpn, len(state.rounds))
    seat = entry.records.filter(round_number=len(lines), opponent__isnull=False).first()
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
        "marks": marks(ranked.places(entry.tpn)) if ranked.round > 1 else [],
        "workings": worked_out(ranked, entry.tpn, lines) if ranked.round else [],
    }
    return event_page(request, tournament, "player", **context)
