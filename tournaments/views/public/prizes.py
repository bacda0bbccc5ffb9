"""The public page of the prize fund and its winners."""

from django.http import HttpRequest, HttpResponse

from tournaments.models import Tournament
from tournaments.views.present_prizes import present_prizes
from tournaments.views.public.cached_views import cached_public_view, event_page, no_result


@cached_public_view(no_result)
def show(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """With no fund it has no tab, but a link to it still opens."""
    prizes = present_prizes(tournament) if tournament.prize_fund else None
    return event_page(request, tournament, "prizes", prizes=prizes, table=prizes and prizes.table)
