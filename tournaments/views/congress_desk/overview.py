"""A congress's overview."""

from django.http import HttpResponse

from tournaments.models import Congress, Role, Tournament
from tournaments.services.next_step import next_step
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page


@congress_desk_view(Role.RESULTS)
def show(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    steps = [(section, next_step(section)) for section in sections]
    return page(request, congress, sections, "overview", tab="overview", steps=steps)
