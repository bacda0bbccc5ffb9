"""The Fees tab of a congress's desk: one list for all sections."""

from django.http import HttpResponse

from tournaments.models import Congress, Tournament
from tournaments.views import fee_list
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page


@congress_desk_view()
def overview(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    if request.method == "POST":
        return fee_list.act(request, sections)
    return page(request, congress, sections, "fees", tab="fees", **fee_list.context(request, sections))


@congress_desk_view()
def download(
    request: MemberRequest, congress: Congress, sections: list[Tournament], kind: str
) -> HttpResponse:
    return fee_list.download(congress.slug, kind, sections)
