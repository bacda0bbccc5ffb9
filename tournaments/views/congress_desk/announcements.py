"""The desk's messages to the entrants of a congress, or of one of its sections."""

from functools import partial

from django.http import HttpResponse

from tournaments.models import Congress, Tournament
from tournaments.views import announcing
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page


@congress_desk_view()
def show(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    own_page = partial(page, request, congress, sections, "announcements", tab="announcements")
    return announcing.respond(request, sections, own_page)
