"""The page from which a congress's poster is printed, and its hall display opened."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from tournaments.models import Congress, Role, Tournament
from tournaments.views.access_checks import MemberRequest, congress_desk_view, shareable_url
from tournaments.views.congress_desk.page_frame import page
from tournaments.views.desk.printing import is_local


@congress_desk_view(Role.RESULTS)
@require_safe
def show(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    address = shareable_url(request, congress.get_absolute_url())
    return page(request, congress, sections, "poster", address=address, is_local=is_local(address))
