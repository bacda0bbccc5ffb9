"""Entering players from the club's list by ticking them. The ticks stay from one search to the next."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import Result
from tournaments.forms.base import posted_number
from tournaments.forms.players import LateEntryForm
from tournaments.models import MAX_ENTRIES, ClubPlayer, Tournament
from tournaments.services import alphabet
from tournaments.services.club_list import club_players
from tournaments.services.participants import entries, section_rules
from tournaments.services.refusals import Refused, RowsRefused
from tournaments.services.registration import terms
from tournaments.services.state.schedule import rounds_published
from tournaments.services.tournament import menu_labels
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.substitutes import numbers_context

MAX_SHOWN = 300


@desk_view()
def pick(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "GET" and terms.is_field_fixed(tournament):
        return redirect("desk_substitute", tournament.slug)
    club, posted = tournament.club, request.POST
    entered = tournament.entries.exclude(player=None).values("player")
    ids = [posted_number({"id": text}, "id") for text in posted.getlist("player")[: MAX_ENTRIES + 1]]
    posted_players = club.players.filter(pk__in=ids).exclude(pk__in=entered)
    ticked = [] if "none" in posted else alphabet.by_name(posted_players)
    faults: dict[int, Refused] = {}
    unconfirmed = None
    if "enter" in posted or "confirmed" in posted:
        try:
            return _enter(request, tournament, ticked)
        except section_rules.Unconfirmed as warning:
            unconfirmed = warning
        except Refused as refusal:
            messages.error(request, str(refusal))
            if isinstance(refusal, RowsRefused):
                faults = {ticked[index].pk: fault for index, fault in refusal.rows.items()}
    typed, event = posted.get("q", "")[:200], posted_number(posted, "event")
    found = club_players.matching(club, typed).exclude(pk__in=entered)
    if event:
        found = found.filter(entries__tournament=event).distinct()
    in_order = alphabet.SortedRows(found, "name")
    if "all" in posted:
        ticked = list(dict.fromkeys([*ticked, *in_order[:MAX_ENTRIES]]))
    chosen, shown = set(ticked), in_order[: MAX_SHOWN + 1]
    # Players with errors come first, then the search results, then the other ticked players.
    listed = dict.fromkeys([*(p for p in ticked if p.pk in faults), *shown[:MAX_SHOWN], *ticked])
    return page(
        request,
        tournament,
        "pick_players",
        tab="players",
        takes_the_step=True,
        rows=[
            (p, club_players.details_for(p, tournament)["rating"], p in chosen, faults.get(p.pk))
            for p in listed
        ],
        unconfirmed=unconfirmed,
        is_found=bool(shown),
        has_more=len(shown) > MAX_SHOWN,
        typed=typed,
        event=event,
        events=menu_labels.with_labels(
            club.tournaments.filter(is_sample=False).exclude(pk=tournament.pk), "YEAR_FORMAT"
        ),
        missed=LateEntryForm(initial=posted.dict())["missed_rounds"]
        if rounds_published(tournament)
        else None,
        **numbers_context(tournament),
    )


def _enter(request: MemberRequest, tournament: Tournament, players: list[ClubPlayer]) -> HttpResponse:
    if not players:
        raise Refused(_("Tick at least one player who is not yet entered."))
    missed = request.POST.get("missed_rounds") or Result.ZERO_BYE
    with section_rules.confirming(tournament, request.POST.get("confirmed")):
        count = len(entries.pick(tournament, players, by=request.user, missed_rounds=missed))  # type: ignore[arg-type]
    done = ngettext("%(count)d player is added.", "%(count)d players are added.", count)
    messages.success(request, done % {"count": count})
    return redirect("desk_players", tournament.slug)
