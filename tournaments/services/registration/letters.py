"""What is mailed to entrants."""

from typing import Any

from django.urls import reverse

from tournaments.models import Entrant, Entry, Record, Round, Tournament
from tournaments.services import outbox
from tournaments.services.outbox import Letter
from tournaments.services.registration import entrants

KINDS = ("entrant_link", "entrant_pairing")


def announce(round: Round) -> None:
    """Owe a letter to everyone whose place in this published round is new to them."""
    if not outbox.is_on() or round.is_draft:
        return
    records = round.tournament.records.filter(round_number=round.number)
    places = {
        entry_id: f"{round.published_at} {board} {colour} {opponent_id or result}"
        for entry_id, board, colour, opponent_id, result in records.values_list(
            "entry", "board", "colour", "opponent", "result"
        )
    }
    uninformed = []
    for entrant in round.tournament.entrants.exclude(email=""):
        place = places.get(entrant.entry_id or 0)
        if place and place != entrant.mailed_pairing:
            entrant.mailed_pairing = place
            uninformed.append(entrant)
    Entrant.objects.bulk_update(uninformed, ["mailed_pairing"], batch_size=200)
    outbox.post("entrant_pairing", [entrant.pk for entrant in uninformed])


def latest_place(tournament: Tournament, entry: Entry) -> Record | None:
    """In the latest published round, while that is being played."""
    latest = tournament.rounds.exclude(state=Round.State.DRAFT).defer(*Round.BULKY).last()
    if latest is None or latest.is_closed:
        return None
    return entry.records.filter(round_number=latest.number).select_related("opponent").first()


def about_entry(entrant_id: int) -> Letter | None:
    if entrant := _reachable(entrant_id):
        standing = entrants.standing(entrant)
        return _letter(entrant, "entry", standing=standing, place=entrants.place_in_line(entrant))
    return None


def about_pairing(entrant_id: int) -> Letter | None:
    entrant = _reachable(entrant_id)
    if not (entrant and entrant.entry and (record := latest_place(entrant.tournament, entrant.entry))):
        return None
    tournament, page = entrant.tournament, None
    if tournament.visibility != Tournament.Visibility.PRIVATE:
        page = outbox.site_address(reverse("round", args=[tournament.slug, record.round_number]))
    return _letter(entrant, "pairing", record=record, page=page)


def _reachable(entrant_id: int) -> Entrant | None:
    found = Entrant.objects.filter(pk=entrant_id, tournament__deleted_at=None).exclude(email="")
    return found.select_related("tournament", "entry", "link").first()


def _letter(entrant: Entrant, name: str, **context: Any) -> Letter:
    path = entrants.link_path(entrant)
    context |= {
        "tournament": entrant.tournament,
        "player": entrant.entry or entrant,
        "link": path and outbox.site_address(f"{path}&lang={entrant.language}"),
    }
    return Letter(entrant.email, entrant.language, f"mail/{name}.txt", context, entrant.tournament.club_id)
