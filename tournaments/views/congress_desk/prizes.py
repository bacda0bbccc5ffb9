"""The prizes of all sections: their totals, and each printout as one PDF."""

from django.http import Http404, HttpResponse
from django.utils import translation

from tournaments.models import Congress, Role, Tournament
from tournaments.printing import prize_sheets
from tournaments.services.refusals import Refused
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.desk.printing import pdf_response
from tournaments.views.present_prizes import present_prizes


@congress_desk_view(Role.RESULTS)
def show(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    lists = list(map(present_prizes, sections))
    return page(
        request,
        congress,
        sections,
        "prizes",
        tab="prizes",
        lists=list(zip(sections, lists, strict=True)),
        total=sum(each.total for each in lists),
        paid=sum(each.paid for each in lists),
        has_winners=any(winners.given for each in lists for winners in each.winners),
    )


@congress_desk_view(Role.RESULTS)
@cpu_throttled
def as_pdf(request: MemberRequest, congress: Congress, sections: list[Tournament], part: str) -> HttpResponse:
    if part not in prize_sheets.PARTS:
        raise Http404
    try:
        with translation.override(sections[0].offered_language):
            printout = prize_sheets.of_congress(congress, list(map(present_prizes, sections)), part)
    except Refused as refusal:
        raise Refused(refusal.message) from None  # worded again, in the user's language
    return pdf_response(request, sections[0], printout, f"{congress.slug}-{part}")
