"""The page for pairing by hand. The browser only moves the names, and the server checks the result."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from operator import attrgetter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from pairing import Result
from pairing._internal import BYES, Card, cards_by_tpn
from tournaments.models import Entry, Tournament
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.models.round import RESULTS
from tournaments.services.play import hand_pairing
from tournaments.services.play.round_position import Position, position
from tournaments.services.play.seating import Seating
from tournaments.services.refusals import Refused
from tournaments.services.registration import desk_queue
from tournaments.services.state.table_ranges import tables_for
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import Frame, page
from trf_io._internal import latin


@dataclass(frozen=True)
class PlayerToPair:
    entry: Entry
    card: Card | None  # none in a schedule, where scores play no part
    bye: Result | None
    remark: str

    @property
    def own_bye(self) -> str:
        """The player's requested bye, if any. It moves with the player, whereas the allocated bye stays in its row."""
        return self.bye if self.bye in BOOKABLE_BYES and self.bye else ""

    @property
    def order(self) -> tuple[bool, Decimal, int]:
        return bool(self.remark), -self.card.score if self.card else Decimal(0), self.entry.tpn

    @property
    def spellings(self) -> str:
        return f"{self.entry.display_name} {latin(self.entry.name)}"


@desk_view()
def edit(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    if request.method == "POST":
        return _review_or_save(request, tournament, number)
    old = position(tournament, number)
    seating = old.proposed() if old.round is None and "empty" not in request.GET else old.seating
    players, waiting = _players_to_pair(old, seating), desk_queue.rows(tournament, round_number=number)
    rows = [
        (board, players.pop(white), players.pop(black)) for board, (white, black) in seating.boards.items()
    ]
    frame = Frame.read(tournament)
    return page(
        request,
        tournament,
        "hand_pairing",
        frame,
        tab=frame.tab_of(tournament, number) if old.is_scheduled else "round",
        takes_the_step=True,
        position=old,
        rows=rows,
        tables=list(islice(tables_for(tournament), len(old.entries) + 1)),
        asked_for=[desk_queue.in_words(row.asked) for row in waiting if not row.obstacle],
        unseated=sorted(players.values(), key=attrgetter("order")),
        kinds=[(kind, label) for kind, label in RESULTS if kind in BYES],
        max_reason=hand_pairing.MAX_REASON,
    )


def _review_or_save(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    sent = request.POST
    replacing = sent.get("replacing", "")
    context: dict[str, Any] = {"tournament": tournament}
    try:
        seating = Seating.parse(sent.get("seating", ""))
        context["review"] = hand_pairing.review(tournament, number, seating, replacing=replacing)
        if "reviewed" in sent:
            hand_pairing.save(
                tournament,
                number,
                seating,
                replacing=replacing,
                reviewed=sent["reviewed"],
                reason=sent.get("reason", ""),
                by=request.user,
            )
            messages.success(request, _("Round %(round)d is saved as you paired it.") % {"round": number})
            return HttpResponseClientRedirect(reverse("desk_round", args=[tournament.slug, number]))
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "desk/hand_pairing_review.html", context)


def _players_to_pair(old: Position, seating: Seating) -> dict[int, PlayerToPair]:
    if old.is_scheduled:
        return {
            pk: PlayerToPair(entry, None, None, _("withdrawn") if entry.is_withdrawn else "")
            for pk, entry in old.entries.items()
        }
    event = old.event(old.seating)
    cards = cards_by_tpn(event)

    def remark(entry: Entry) -> str:
        if entry.first_round > old.number:
            return _("late entry")
        if not entry.is_entered_for(old.number):
            return _("withdrawn")
        is_absent = event.by_tpn[entry.tpn].record(old.number) and entry.pk not in old.seating.byes
        return _("not checked in") if is_absent else ""

    return {
        pk: PlayerToPair(e, cards[e.tpn], seating.byes.get(pk), remark(e)) for pk, e in old.entries.items()
    }
