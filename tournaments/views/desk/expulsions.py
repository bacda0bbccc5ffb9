"""Expelling a player after a page that says what follows, and taking that back."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournaments.forms.base import posted_number
from tournaments.forms.places import ExpulsionForm
from tournaments.models import Tournament
from tournaments.services import alphabet
from tournaments.services.participants import withdrawal_effects
from tournaments.services.places import expulsions
from tournaments.services.refusals import Refused
from tournaments.services.state import display_names
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view()
def edit(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """List the expelled, and confirm the expulsion of the player in `?entry=`."""
    if "take_back" in request.POST:
        entry = get_object_or_404(tournament.entries, pk=posted_number(request.POST, "take_back"))
        with say_what_changed(request, tournament):
            expulsions.take_back(entry, by=request.user)
        return redirect(request.path)
    entries = alphabet.by_name(display_names.mark_all(tournament.entries.all()))
    others, asked = [entry for entry in entries if not entry.is_expelled], posted_number(request.GET, "entry")
    chosen = next((entry for entry in others if entry.pk == asked), None)
    effect = chosen and withdrawal_effects.of(chosen)
    seen = {"seen": effect.digest if effect else ""}
    form = ExpulsionForm(initial=seen)
    if chosen and "reason" in request.POST:
        form = ExpulsionForm({"reason": request.POST["reason"], **seen})
        try:
            with say_what_changed(request, tournament):
                expulsions.expel(
                    chosen, request.POST["reason"], by=request.user, seen=request.POST.get("seen", "")
                )
            return redirect(request.path)
        except Refused as refusal:
            form.refuse(refusal)
    actions = expulsions.actions(tournament)
    expelled = [(entry, actions.get(entry.pk)) for entry in entries if entry.is_expelled]
    context = {"entry": chosen, "effect": effect, "form": form, "others": others, "expelled": expelled}
    return page(request, tournament, "expulsions", tab="players", part="expulsions", **context)
