"""The e-mails to registered players: about their entry, each pairing or their schedule, and the desk's messages."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django.urls import reverse

from tournaments import languages
from tournaments.formats import Feature, offers
from tournaments.models import Registration, Round, Tournament
from tournaments.services import outbox
from tournaments.services.outbox import Email
from tournaments.services.registration import announcements, mail_consent, own_games, registrations
from tournaments.services.sections import held_with

KINDS = ("entrant_link", "entrant_pairing", announcements.KIND)


def announce(round: Round) -> None:
    """Queue an e-mail to each registered player whose pairing in this published round has not been mailed to them.

    A round of a schedule is mailed with all the others.
    """
    if not outbox.is_on() or round.is_draft:
        return
    if offers(round.tournament, Feature.SCHEDULE):
        announce_schedule(round.tournament)
        return
    records = round.tournament.records.filter(round_number=round.number)
    pairings = {
        entry_id: f"{round.published_at} {board} {colour} {opponent_id or result}"
        for entry_id, board, colour, opponent_id, result in records.values_list(
            "entry", "board", "colour", "opponent", "result"
        )
    }
    _mail_changed(round.tournament, pairings)


def announce_schedule(tournament: Tournament) -> None:
    """Queue one e-mail with all their games to each player whose rounds, colours or opponents are new to them."""
    if not outbox.is_on():
        return
    published_at = tournament.rounds.values_list("published_at", flat=True).first()
    seats = tournament.records.filter(entry__withdrawn_from=None, opponent__isnull=False).order_by(
        "round_number"
    )
    games: dict[int, list[object]] = {}
    for entry_id, *game in seats.values_list("entry", "round_number", "colour", "opponent"):
        games.setdefault(entry_id, [published_at]).append(game)
    _mail_changed(tournament, {pk: sha256(repr(own).encode()).hexdigest() for pk, own in games.items()})


def _mail_changed(tournament: Tournament, pairings: Mapping[int, str]) -> None:
    """`pairings` has, by entry id, a text that changes with what the e-mail would say."""
    to_mail = []
    for registration in tournament.registrations.exclude(email=""):
        pairing = pairings.get(registration.entry_id or 0)
        if pairing and pairing != registration.mailed_pairing:
            registration.mailed_pairing = pairing
            to_mail.append(registration)
    Registration.objects.bulk_update(to_mail, ["mailed_pairing"], batch_size=200)
    outbox.post("entrant_pairing", [registration.pk for registration in to_mail])


def about_entry(registration_id: int) -> Email | None:
    if registration := _mailable_registration(registration_id):
        standing = registrations.state_of(registration)
        return _compose(
            registration,
            "entry",
            standing=standing,
            asks_consent=mail_consent.answer_of(registration) is None,
            place=registrations.place_in_line(registration),
        )
    return None


def about_pairing(registration_id: int) -> Email | None:
    registration = _mailable_registration(registration_id)
    if not (registration and registration.entry):
        return None
    tournament = registration.tournament
    if games := own_games.schedule_of(tournament, registration.entry):
        return _compose(registration, "schedule", games=games, page=_public_page(tournament, "schedule"))
    if record := own_games.current_record(tournament, registration.entry):
        page = _public_page(tournament, "round", record.round_number)
        return _compose(registration, "pairing", record=record, page=page)
    return None


def about_announcement(registration_id: int, announcement_id: str = "") -> Email | None:
    """None if the message has been removed, or the address has changed or stopped them, since it was queued."""
    registration = _mailable_registration(registration_id)
    if not (registration and mail_consent.answer_of(registration)):
        return None
    tournament = registration.tournament
    for announcement, _sections in announcements.across(held_with(tournament)):
        if announcement.id == announcement_id:
            event = (tournament.congress or tournament).name
            email = _compose(registration, "announcement", event=event, text=announcement.text)
            return email._replace(stop_link=email.context["consent_link"])
    return None


def _public_page(tournament: Tournament, route: str, *arguments: int) -> str | None:
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        return None
    return outbox.site_address(reverse(route, args=[tournament.slug, *arguments]))


def _mailable_registration(registration_id: int) -> Registration | None:
    found = Registration.objects.filter(pk=registration_id, tournament__deleted_at=None).exclude(email="")
    return found.select_related("tournament", "entry", "link").first()


def _compose(registration: Registration, name: str, **context: Any) -> Email:
    tournament, path = registration.tournament, registrations.link_path(registration)
    language = languages.or_default(registration.language or tournament.language)
    context |= {
        "tournament": tournament,
        "registration": registration,
        "consent_link": mail_consent.link(registration, language),
        "player": registration.entry or registration,
        "link": path and outbox.site_address(f"{path}&lang={language}"),
    }
    return Email(
        registration.email, language, f"mail/{name}.txt", context, tournament.club_id, tournament.time_zone
    )
