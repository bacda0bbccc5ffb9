"""The table of clubs: in public and at the desk for a tournament, and at a congress's desk over all its sections."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation

from tournaments.exports import club_table as spreadsheet
from tournaments.forms.places import ClubTableForm
from tournaments.models import Congress, Tournament
from tournaments.printing import club_sheets
from tournaments.printing.printouts import Contents
from tournaments.services.places import club_table_setting
from tournaments.services.refusals import Refused
from tournaments.services.state import tournament_cache
from tournaments.services.state.club_table import ClubTable, club_table
from tournaments.services.state.schedule import dates_of
from tournaments.views.access_checks import MemberRequest, congress_desk_view, desk_view
from tournaments.views.attachments import as_spreadsheet, attachment
from tournaments.views.congress_desk import page_frame as congress_frame
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.printing import chosen_paper
from tournaments.views.public.cached_views import cached_public_view, event_page, no_result


@cached_public_view(no_result)
def public(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return event_page(request, tournament, "club_table", tab="standings", clubs=_table(request, [tournament]))


@desk_view()
def at_desk(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    return _edit(request, [tournament], partial(page, request, tournament, "club_table", tab="standings"))


@congress_desk_view()
def at_congress_desk(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    return _edit(
        request,
        sections,
        partial(congress_frame.page, request, congress, sections, "club_table", tab="clubs"),
    )


@desk_view()
@cpu_throttled
def download(request: MemberRequest, tournament: Tournament, kind: str) -> HttpResponse:
    return _download(request, tournament, [tournament], kind)


@congress_desk_view()
@cpu_throttled
def download_for_congress(
    request: MemberRequest, congress: Congress, sections: list[Tournament], kind: str
) -> HttpResponse:
    return _download(request, congress, sections, kind)


def _table(request: HttpRequest, tournaments: list[Tournament]) -> ClubTable:
    if not (best := tournaments[0].club_table_players):
        raise Http404
    tables = [tournament_cache.of(each).standings() for each in tournaments]
    return club_table(tables, best, by_federation=request.GET.get("show") == "federations")


def _edit(
    request: MemberRequest, tournaments: list[Tournament], render: Callable[..., HttpResponse]
) -> HttpResponse:
    """The setting is shared by a congress's sections, so it is saved in the first."""
    first = tournaments[0]
    form = ClubTableForm(request.POST or None, initial=ClubTableForm.shown(first))
    if form.is_valid():
        try:
            with say_what_changed(request, first), form.saving(first) as changes:
                if "club_table_players" in changes:
                    club_table_setting.set_players(first, changes["club_table_players"], by=request.user)
            return redirect(request.get_full_path())
        except Refused as refusal:
            form.refuse(refusal)
    return render(
        form=form,
        kinds=("pdf", "xlsx", "csv"),
        clubs=_table(request, tournaments) if first.club_table_players else None,
    )


def _download(
    request: MemberRequest, event: Tournament | Congress, tournaments: list[Tournament], kind: str
) -> HttpResponse:
    table, first = _table(request, tournaments), tournaments[0]
    stem = f"{event.slug}-{'federations' if table.by_federation else 'clubs'}"
    if kind != "pdf":
        return as_spreadsheet(stem, kind, spreadsheet.rows(table), table.title)
    from tournaments.printing import pdf  # ReportLab would slow the start of every command

    with translation.override(first.offered_language):
        printout = Contents(first, None).printout(lambda _contents: club_sheets.sheets(table))
        facts = " · ".join(filter(None, [first.place, dates_of(first)]))
    content = pdf.render(replace(printout, event=event.name, facts=facts), chosen_paper(request, first))
    return attachment(f"{stem}.pdf", content, "application/pdf")
