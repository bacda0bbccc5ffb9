"""Moving a player to another section. The page says what each choice would do, and one button does it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from pairing import Result
from tournaments.forms.base import posted_number
from tournaments.forms.players import LateEntryForm
from tournaments.models import Congress, Entry, Registration, Tournament
from tournaments.services.congress import move_plans, moving
from tournaments.services.participants.attendance import as_bookable_bye
from tournaments.services.participants.section_rules import Entrant
from tournaments.services.refusals import Refused
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page


@congress_desk_view()
def of_entry(
    request: MemberRequest, congress: Congress, sections: list[Tournament], entry_id: int
) -> HttpResponse:
    found = Entry.objects.filter(tournament__in=sections, pk=entry_id)
    return _choose(request, congress, sections, found.first())


@congress_desk_view()
def of_registration(
    request: MemberRequest, congress: Congress, sections: list[Tournament], registration_id: int
) -> HttpResponse:
    found = Registration.objects.filter(tournament__in=sections, pk=registration_id)
    return _choose(request, congress, sections, found.first())


def _choose(
    request: MemberRequest, congress: Congress, sections: list[Tournament], player: Entrant | None
) -> HttpResponse:
    """`?from=section` leads back to the section's own list."""
    back = reverse("congress_players", args=[congress.slug])
    if player is None:
        messages.error(request, _("That player was moved or removed a moment ago, perhaps at another desk."))
        return redirect(back)
    by_id = {section.pk: section for section in sections}
    player.tournament = by_id[player.tournament_id]
    if request.GET.get("from") == "section":
        back = reverse(
            "desk_players" if isinstance(player, Entry) else "desk_requests", args=[player.tournament.slug]
        )
    if request.method == "POST":
        try:
            _move(request, player, by_id.get(posted_number(request.POST, "to")))
            return redirect(back)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())
    options = [
        (
            plan,
            LateEntryForm(auto_id=f"to_{plan.target.pk}_%s")["missed_rounds"] if plan.is_late_entry else None,
        )
        for plan in move_plans.plans(player, sections)
    ]
    context = {"player": player, "is_entered": isinstance(player, Entry), "options": options, "back": back}
    return page(request, congress, sections, "move", tab="players", **context)


def _move(request: MemberRequest, player: Entrant, target: Tournament | None) -> None:
    if target is None:
        raise Refused(_("Choose another section of this congress."))
    missed = as_bookable_bye(request.POST.get("missed_rounds") or Result.ZERO_BYE)
    plan = moving.move(
        player, target, by=request.user, seen=request.POST.get("seen", ""), missed_rounds=missed
    )
    done = _("%(name)s is moved to “%(section)s”.") % {"name": player.name, "section": target.section_name}
    messages.success(request, " ".join([done, *plan.effects]))
