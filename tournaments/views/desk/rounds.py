"""The desk's list of rounds, and publishing, discarding or unpairing a round."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.formats import Feature, offers
from tournaments.models import Role, Round, Tournament
from tournaments.services.play import rounds, unpairing
from tournaments.services.refusals import Refused
from tournaments.services.state.import_checks import stored_checks
from tournaments.services.state.schedule import rounds_of
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk import schedule
from tournaments.views.desk.page_frame import page


@desk_view(Role.RESULTS)
def overview(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """The whole schedule, or else the rounds that are closed."""
    if offers(tournament, Feature.SCHEDULE):
        return schedule.show(request, tournament)
    closed = [round for round in rounds_of(tournament) if round.is_closed]
    checks = stored_checks(tournament, closed)
    rows = [(round, checks.get(round.number)) for round in closed]
    return page(request, tournament, "rounds", tab="rounds", closed=rows)


@desk_view(feature=Feature.SEARCH)
@require_POST
def publish(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    seen, waiting = request.POST.get("seen", ""), set(request.POST.get("waiting", "").split())
    rounds.publish(_round(tournament, number), by=request.user, seen=seen, waiting=waiting)
    return redirect("desk_round", tournament.slug, number)


@desk_view(feature=Feature.SEARCH)
@require_POST
def discard(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds.discard(_round(tournament, number), by=request.user, seen=request.POST.get("seen", ""))
    messages.success(request, _("The draft of round %(round)d is discarded.") % {"round": number})
    return redirect("desk", tournament.slug)


@desk_view(feature=Feature.SEARCH)
def unpair(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _round(tournament, number)
    if request.method != "POST":
        return page(request, tournament, "unpair", tab="round", round=round, loss=unpairing.loss(round))
    try:
        unpairing.unpair(round, by=request.user, seen=request.POST.get("seen", ""))
    except Refused as refusal:
        if refusal.field != "seen":
            raise
        messages.error(request, str(refusal))
        return redirect(request.path)
    messages.success(request, _("Round %(round)d is unpaired.") % {"round": number})
    return redirect("desk", tournament.slug)


def _round(tournament: Tournament, number: int) -> Round:
    """The round, or a refusal: another desk or a double click may have discarded it since the page was sent."""
    round = tournament.rounds.defer(*Round.LARGE_FIELDS).filter(number=number).first()
    if round is None:
        raise Refused(_("Round %(round)d is not paired.") % {"round": number})
    return round
