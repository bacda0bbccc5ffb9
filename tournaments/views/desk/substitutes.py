"""Giving a new player a number once the numbers are drawn: another player's, or the one that an odd field has free."""

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect

from pairing import Result
from tournaments.formats import Feature
from tournaments.forms.base import posted_number
from tournaments.forms.substitutes import SubstituteForm
from tournaments.models import Registration, Tournament
from tournaments.services.participants import section_rules, start_list
from tournaments.services.play import substitutes
from tournaments.services.refusals import Refused
from tournaments.services.registration import desk_queue, registrations, terms
from tournaments.services.state import display_names
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


def numbers_context(tournament: Tournament) -> dict[str, bool]:
    """How far a format with a schedule has come, for the pages on which players come and go."""
    is_drawn, is_scheduled = desk_queue.is_only_drawn(tournament), terms.is_field_fixed(tournament)
    return {"is_drawn": is_drawn, "is_scheduled": is_scheduled, "has_numbers": is_drawn or is_scheduled}


@desk_view(feature=Feature.SCHEDULE)
def choose(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """`?leaver=` and `?registration=` choose those beforehand."""
    seen = start_list.digest(tournament)  # read before the players, so that no change is missed
    leavers = substitutes.replaceable(tournament) if substitutes.has_numbers(tournament) else []
    display_names.mark(leavers, display_names.marks_in(tournament))
    wanted = posted_number(request.GET, "registration")
    form = SubstituteForm(
        request.POST if request.method == "POST" else None,
        leavers=leavers,
        free_number=substitutes.free_number(tournament),
        waiting=desk_queue.registration_rows(tournament, _unentered(tournament, wanted)),
        leaver_id=posted_number(request.GET, "leaver"),
        registration_id=wanted,
    )
    unconfirmed = None
    if form.is_valid():
        try:
            with (
                say_what_changed(request, tournament),
                section_rules.confirming(tournament, request.POST.get("confirmed")),
            ):
                _enter(request, tournament, form)
            return redirect("desk_players", tournament.slug)
        except section_rules.Unconfirmed as warning:
            unconfirmed = warning
        except Refused as refusal:
            form.refuse(refusal)
    forfeits = tournament.records.filter(
        Q(entry__in=leavers) | Q(opponent__in=leavers), result=Result.FORFEIT_LOSS, by_withdrawal=False
    )
    return page(
        request,
        tournament,
        "substitute",
        tab="players",
        part="substitute",
        form=form,
        seen=seen,
        unconfirmed=unconfirmed,
        has_typed_forfeits=forfeits.exists(),
        **numbers_context(tournament),
    )


def _unentered(tournament: Tournament, wanted: int) -> list[Registration]:
    """The registrations that wait, and a declined one that the desk has asked for."""
    return [
        each
        for each in registrations.of(tournament)
        if (state := registrations.state_of(each)) in Registration.IN_LINE
        or (each.pk == wanted and state == Registration.State.DECLINED)
    ]


def _enter(request: MemberRequest, tournament: Tournament, form: SubstituteForm) -> None:
    newcomer, leaver, seen = form.newcomer(), form.leaver(), request.POST.get("seen", "")
    player = tournament.club.players.filter(pk=posted_number(request.POST, "player")).first()
    if leaver:
        substitutes.replace(leaver, newcomer, by=request.user, player=player, seen=seen)
    else:
        substitutes.fill_free_number(tournament, newcomer, by=request.user, player=player, seen=seen)
