"""The desk's messages to a tournament's entrants."""

from functools import partial

from django.http import HttpResponse

from tournaments.models import Tournament
from tournaments.views import announcing
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page


@desk_view()
def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    own_page = partial(page, request, tournament, "announcements", tab="players", part="announcements")
    return announcing.respond(request, [tournament], own_page)
