"""The arbiter names a tie-break, and types its values."""

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.forms.places import TypedValuesForm
from tournaments.models import Tournament
from tournaments.services.places import typed_tiebreak
from tournaments.services.places.typed_tiebreak import NAME
from tournaments.services.refusals import InvalidFields
from tournaments.services.state import tournament_cache
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view()
def edit(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    stored, posted = typed_tiebreak.stored(tournament), TypedValuesForm(request.POST)
    values, errors = stored, {}
    if NAME in request.POST:
        posted.is_valid()
        seen, typed = posted.cleaned_data.get("seen", {}), request.POST.dict()
        try:
            with say_what_changed(request, tournament):
                typed_tiebreak.update(tournament, typed, by=request.user, seen=seen)
            return redirect("desk_standings", tournament.slug)
        except InvalidFields as refusal:
            errors = refusal.errors
        # The page now shows what is stored, but for this desk's own changes.
        values = stored | {key: text for key, text in typed.items() if text != seen.get(key, "")}
    form = TypedValuesForm(initial={NAME: values[NAME], "seen": stored})
    rows = tournament_cache.of(tournament).standings().rows
    context = {"form": form, "players": rows, "values": values, "errors": errors}
    return page(request, tournament, "typed_tiebreak", tab="standings", **context)
