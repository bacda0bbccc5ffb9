"""Checking imported rounds against the engine."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.formats import Feature
from tournaments.models import Round, Tournament
from tournaments.services.imports import round_checks
from tournaments.services.refusals import Refused
from tournaments.services.state.import_checks import stored_checks
from tournaments.services.state.schedule import rounds_of
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.desk.page_frame import page


@desk_view(feature=Feature.SEARCH)
def overview(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    rounds = [round for round in rounds_of(tournament) if round.origin == Round.Origin.IMPORTED]
    checks = stored_checks(tournament, rounds)
    imported = [(round.number, checks.get(round.number)) for round in rounds]
    return page(request, tournament, "imported_rounds", tab="rounds", imported=imported)


@desk_view(feature=Feature.SEARCH)
@cpu_throttled
def check(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    context: dict[str, Any] = {"number": number}
    try:
        context["found"] = round_checks.check_again(tournament, number)
    except Refused as refusal:
        context["refusal"] = refusal
    context["check"] = stored_checks(tournament, tournament.rounds.filter(number=number)).get(number)
    return render(request, "desk/imported_rounds.html#verdict", context)
