"""The organiser chooses the tie-breaks and puts them in order."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from pairing._internal import LOTS, PLAY_OFF, TYPED
from tournaments.formats import format_of
from tournaments.forms.tiebreaks import AddTieBreakForm, StandInForm
from tournaments.models import Tournament
from tournaments.services.refusals import Refused
from tournaments.services.state import tournament_cache
from tournaments.services.state.schedule import rounds_published
from tournaments.services.state.tiebreak_names import WORDS, meaning_of, name_of
from tournaments.services.tournament import tiebreak_order
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view()
def edit(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Show and change the tie-breaks. Each button sends the whole new list, and the list that the page showed."""
    posted, seen = request.POST, request.POST.get("seen", "").split()
    adding = AddTieBreakForm(posted if "code" in posted else None, tournament)
    stand_in = StandInForm(
        posted if "stand_in_rating" in posted else None,
        initial=StandInForm.shown(tournament),
    )
    try:
        if "order" in posted or adding.is_valid():
            codes = (
                posted["order"].split()
                if "order" in posted
                else tiebreak_order.with_added(seen, adding.cleaned_data["code"])
            )
            with say_what_changed(request, tournament):
                tiebreak_order.choose(tournament, codes, replacing=seen, by=request.user)
            return redirect("desk_tiebreaks", tournament.slug)
        if stand_in.is_valid():
            with say_what_changed(request, tournament), stand_in.saving(tournament) as changes:
                typed = changes.get("stand_in_rating", tournament.stand_in_rating)
                tiebreak_order.set_stand_in_rating(tournament, typed, by=request.user)
            return redirect("desk_tiebreaks", tournament.slug)
    except Refused as refusal:
        if stand_in.is_bound:
            stand_in.refuse(refusal)
        else:
            messages.error(request, str(refusal))
    codes, usual = tournament.tiebreaks, format_of(tournament).default_tiebreaks(tournament)
    skipped = tournament_cache.of(tournament).ranking(None).dropped
    context = {
        "listed": [_row(tournament, index, skipped) for index in range(len(codes))],
        "default": "" if codes == usual else " ".join(usual),
        "default_names": ", ".join(map(name_of, usual)),
        "adding": adding,
        "stand_in": stand_in,
        "glossary": [WORDS[kind] for kind in tiebreak_order.kinds_on_offer(tournament)],
        "has_begun": rounds_published(tournament) > 0,
    }
    return page(request, tournament, "tiebreaks", tab="settings", **context)


def _row(tournament: Tournament, index: int, skipped: tuple[str, ...]) -> dict[str, object]:
    codes = tournament.tiebreaks
    movable = range(len(codes) - (LOTS in codes))
    code, others = codes[index], codes[:index] + codes[index + 1 :]

    def placed_at(place: int) -> str:
        return (
            " ".join([*others[:place], code, *others[place:]])
            if index in movable and place in movable
            else ""
        )

    return {
        "code": code,
        "name": name_of(code, tournament),
        "values_page": {PLAY_OFF: "desk_play_off", TYPED: "desk_typed_values"}.get(code),
        "meaning": meaning_of(code),
        "is_skipped": code in skipped,
        "earlier": placed_at(index - 1),
        "later": placed_at(index + 1),
        "removed": " ".join(others),
    }
