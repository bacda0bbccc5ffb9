"""The Print page, and each printout as a PDF or as a page for the browser to print."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.formats import Feature, format_of, offers
from tournaments.models import Role, Round, Tournament
from tournaments.printing.layouts import Printout, Sheet
from tournaments.printing.printouts import Contents
from tournaments.services.prizes.categories import fund_of, total_of
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import rounds_of
from tournaments.views.access_checks import MemberRequest, desk_view, shareable_url
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.desk.page_frame import page

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PAPERS = {"a4": _("A4"), "letter": pgettext_lazy("paper size", "Letter")}
_LETTER_FEDERATIONS = {"USA", "CAN", "MEX", "PHI", "CHI", "COL", "VEN", "PUR"}
_A_YEAR = 365 * 24 * 3600
_NEEDS = ("round", "results", "schedule", "players", "")  # in the order of the Print page


@dataclass(frozen=True)
class Part:
    make: Callable[..., list[Sheet]]  # a method of Contents
    needs: str  # one of `_NEEDS`
    label: "StrOrPromise"
    purpose: "StrOrPromise"


PARTS = {
    "boards": Part(Contents.by_board, "round", _("Pairings by board"), _("With the results so far.")),
    "names": Part(
        Contents.by_name, "round", _("Pairings by name"), _("For players looking for their board.")
    ),
    "slips": Part(Contents.slips, "round", _("Result slips"), _("Five to a page, for both players to sign.")),
    "standings": Part(Contents.standings, "results", _("Standings"), _("With the tie-breaks.")),
    "crosstable": Part(Contents.crosstable, "results", _("Cross table"), _("Every game, in order of rank.")),
    "prizes": Part(Contents.prizes, "results", _("Prize list"), _("To read out, with the last prize first.")),
    "payout": Part(Contents.payout, "results", _("Payout sheet"), _("With a line for each winner to sign.")),
    "diplomas": Part(Contents.diplomas, "results", _("Diplomas"), _("A page for each prize.")),
    "check-in": Part(Contents.check_in, "players", _("Check-in list"), _("By name, with a box to tick.")),
    "poster": Part(Contents.poster, "", _("Poster"), _("A QR code that opens the public page.")),
}
_CLUB_PARTS = {
    "clubs": Part(Contents.clubs, "results", _("Table of clubs"), _("By their best players.")),
    "federations": Part(
        partial(Contents.clubs, by_federation=True),
        "results",
        _("Table of federations"),
        _("By their best players."),
    ),
}
_PARTS_BY_FEATURE = {
    Feature.SCHEDULE: {
        "schedule": Part(
            Contents.schedule,
            "schedule",
            _("Schedule"),
            _("Every round, with its date and the results so far."),
        ),
        "games": Part(
            Contents.games, "schedule", _("Each player’s games"), _("A list for each player, to cut out.")
        ),
        "start-list": Part(Contents.start_list, "schedule", _("Start list"), _("With the numbers drawn.")),
    },
    Feature.SQUARE_TABLE: {
        "wall-chart": Part(
            Contents.wall_chart,
            "schedule",
            _("Wall chart"),
            _("The cross table by number, to fill in by hand."),
        ),
        "crosstable": replace(PARTS["crosstable"], make=Contents.square),
    },
}


def parts_of(tournament: Tournament) -> dict[str, Part]:
    """The printouts of every tournament, with those that this one's format adds or replaces."""
    parts = PARTS | (_CLUB_PARTS if tournament.club_table_players else {})
    if not total_of(fund_of(tournament)):
        del parts["payout"]
    for feature, own in _PARTS_BY_FEATURE.items():
        if offers(tournament, feature):
            parts |= own
    return parts


@desk_view(Role.RESULTS)
def choose(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    round, paper = _round(request, tournament, request.GET.get("round")), chosen_paper(request, tournament)
    contents = Contents(tournament, round)
    available = {"round": round, "schedule": round, "results": contents.after_round, "": True}
    available["players"] = tournament.entries.exists()
    parts = [(key, part, bool(available[part.needs])) for key, part in parts_of(tournament).items()]
    address = _public_url(request, tournament)
    response = page(
        request,
        tournament,
        "print",
        tab="print",
        round=round,
        printable_rounds=rounds_of(tournament, drafts=request.role >= Role.ARBITER),
        contents=contents,
        parts=sorted(parts, key=lambda each: _NEEDS.index(each[1].needs)),
        paper=paper,
        papers=PAPERS.items(),
        address=address,
        is_local=is_local(address),
    )
    if "paper" in request.GET:
        response.set_cookie(
            "paper", paper, max_age=_A_YEAR, secure=request.is_secure(), samesite="Lax", httponly=True
        )
    return response


@desk_view(Role.RESULTS)
@cpu_throttled
def pack(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    """The printouts for the start of a round, in one PDF."""
    return _pdf(request, tournament, "pack", str(number))


@desk_view(Role.RESULTS)
@cpu_throttled
def as_pdf(request: MemberRequest, tournament: Tournament, part: str) -> HttpResponse:
    return _pdf(request, tournament, part, request.GET.get("round"))


@desk_view(Role.RESULTS)
def as_page(request: MemberRequest, tournament: Tournament, part: str) -> HttpResponse:
    round = _round(request, tournament, request.GET.get("round"))
    printout = _printout(request, Contents(tournament, round, _public_url(request, tournament)), part)
    context = {"tournament": tournament, "printout": printout, "paper": chosen_paper(request, tournament)}
    return render(request, "print/printout.html", context)


def _pdf(request: MemberRequest, tournament: Tournament, part: str, number: str | None) -> HttpResponse:
    round = _round(request, tournament, number)
    contents = Contents(tournament, round, _public_url(request, tournament))
    printout = _printout(request, contents, part)
    name = [tournament.slug, part]
    needs = _part(tournament, part).needs
    if round and needs == "round":
        name += [f"round-{round.number}", *(["draft"] if round.is_draft else [])]
    elif needs == "results" and contents.after_round:
        name.append("so-far" if contents.is_partial else f"after-round-{contents.after_round}")
    return pdf_response(request, tournament, printout, "-".join(name))


def pdf_response(
    request: MemberRequest, tournament: Tournament, printout: Printout, name: str
) -> HttpResponse:
    # Imported here: ReportLab and its fonts would slow the start of every command and worker.
    from tournaments.printing import pdf

    content = pdf.render(printout, chosen_paper(request, tournament))
    headers = {"Content-Disposition": content_disposition_header(False, f"{name}.pdf")}
    return HttpResponse(content, content_type="application/pdf", headers=headers)


def _part(tournament: Tournament, key: str) -> Part:
    """A printout or a pack of them. The Print page words the packs itself."""
    parts = parts_of(tournament) | {"pack": Part(Contents.pack, "round", "", "")}
    if offers(tournament, Feature.SCHEDULE):
        parts["schedule-pack"] = Part(Contents.schedule_pack, "schedule", "", "")
    if key not in parts:
        raise Http404
    return parts[key]


def _printout(request: MemberRequest, contents: Contents, key: str) -> Printout:
    part = _part(contents.tournament, key)
    try:
        with translation.override(contents.tournament.offered_language):
            return contents.printout(part.make)
    except Refused as refusal:
        raise Refused(refusal.message) from None  # worded again, in the user's language


def _round(request: MemberRequest, tournament: Tournament, asked: str | None) -> Round | None:
    """The round asked for, or else the draft or the current one. Only an arbiter sees a draft."""
    rounds = {str(r.number): r for r in rounds_of(tournament, drafts=request.role >= Role.ARBITER)}
    if not asked:
        draft = next((round for round in rounds.values() if round.is_draft), None)
        return draft or format_of(tournament).current_round(list(rounds.values()))
    if asked not in rounds:
        raise Http404
    return rounds[asked]


def chosen_paper(request: MemberRequest, tournament: Tournament) -> str:
    """The paper size: as asked, or as last chosen in this browser, or as is usual in the event's federation."""
    for choice in (request.GET.get("paper"), request.COOKIES.get("paper")):
        if choice in PAPERS:
            return choice
    return "letter" if tournament.federation in _LETTER_FEDERATIONS else "a4"


def _public_url(request: MemberRequest, tournament: Tournament) -> str:
    """Where the poster leads: a section's is that of its congress."""
    return shareable_url(request, (tournament.congress or tournament).get_absolute_url())


def is_local(address: str) -> bool:
    """Whether the URL's host is localhost or the like, so that a phone that scans the QR code cannot reach the site."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
