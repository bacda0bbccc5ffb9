"""The standings and the rating report."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from tournaments.exports import trf
from tournaments.models import Role, Tournament
from tournaments.views.desk.steps import page
from tournaments.views.lookup import MemberRequest, desk_view
from tournaments.views.tables import chosen_standings


@desk_view(Role.RESULTS)
def standings(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    return page(request, tournament, "standings", tab="standings", **chosen_standings(request, tournament))


@desk_view()
def report(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    return page(request, tournament, "report", tab="report")


@desk_view()
def download(request: MemberRequest, tournament: Tournament, version: str) -> HttpResponse:
    if version not in ("trf26", "trf16"):
        raise Http404
    file = trf.export(tournament, version=version)
    headers = {"Content-Disposition": content_disposition_header(True, file.filename)}
    return HttpResponse(file.content, content_type="text/plain; charset=utf-8", headers=headers)
