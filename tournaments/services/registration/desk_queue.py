"""The desk's queue: registrations to accept, and players' requests to grant."""

from dataclasses import dataclass
from hashlib import sha256

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.formats import Feature, offers
from tournaments.models import Entry, PlayerRequest, Registration, Round, Tournament, User
from tournaments.models.details import DETAILS
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.compiled_queries import compiled
from tournaments.services.participants import (
    attendance,
    check_in,
    draft_deletion,
    entries,
    start_list,
    withdrawal_effects,
)
from tournaments.services.participants.section_rules import SectionRules, Unconfirmed
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, registrations, terms
from tournaments.services.state import display_names
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage import met_requests
from tournaments.services.storage.writer import changing

Kind = PlayerRequest.Kind

_MAX_NAMED = 5
_DRAWN = "-drawn"  # ends the digest of a row that warned that the numbers must then be drawn again


@dataclass(frozen=True)
class Row:
    """A waiting request, with what granting it would do."""

    asked: PlayerRequest
    entry: Entry
    obstacle: str  # why it cannot be granted
    draft: Round | None  # the draft that granting it would discard
    lacks_place: bool  # a return that would go past the capacity
    effect: withdrawal_effects.Effect | None  # of a withdrawal or a return, on a published schedule
    spoils_draw: bool  # a withdrawal between the draw and its schedule

    @property
    def loses_hand_edits(self) -> bool:
        return bool(self.draft and self.draft.hand_edits)

    @property
    def digest(self) -> str:
        """A digest of what granting would overwrite: a hand-edited draft, games, and the entry's current details."""
        edited = self.draft.boards_version if self.draft and self.draft.hand_edits else None
        details = [getattr(self.entry, name) for name in sorted(self.asked.details)]
        return _digest(edited, self.effect and self.effect.digest, details) + _DRAWN * self.spoils_draw


@dataclass(frozen=True)
class RegistrationRow:
    """A registration that waits, with what accepting it would do."""

    registration: Registration
    namesake: Entry | None  # an entry that the desk has typed in meanwhile, and that may be this player
    is_too_late: bool  # no round is left to play
    lacks_place: bool  # once those before it are accepted
    spoils_draw: bool
    warnings: list[str]  # the rules of a congress's section that accepting would overrule

    @property
    def digest(self) -> str:
        return _digest_of(self.registration) + _DRAWN * self.spoils_draw


def requests(tournament: Tournament | int) -> QuerySet[PlayerRequest]:
    """The waiting requests, but not those of a player whom the desk has removed."""
    waiting = PlayerRequest.objects.filter(is_declined=False, registration__entry__tournament=tournament)
    return waiting.select_related("registration__entry")


@compiled
def _request_ids(tournament_id: int) -> QuerySet[PlayerRequest, tuple[int]]:
    return requests(tournament_id).values_list("pk")


def waiting_registrations(tournament: Tournament) -> list[Registration]:
    """The registrations that hold a place, then those on the waiting list for which the desk has freed one."""
    in_line = _in_line(tournament.pk)
    for registration in in_line:
        registration.tournament = tournament
    waiting = [registration for registration in in_line if registration.state == Registration.State.WAITING]
    pending = [registration for registration in in_line if registration.state == Registration.State.PENDING]
    return pending + waiting[: terms.free_places(tournament) if waiting else 0]


@compiled
def _in_line(tournament_id: int) -> QuerySet[Registration]:
    return Registration.objects.filter(tournament=tournament_id, state__in=Registration.IN_LINE)


def registration_rows(tournament: Tournament, waiting: list[Registration]) -> list[RegistrationRow]:
    if not waiting:
        return []
    namesakes, room = admission.namesakes(tournament, waiting), terms.room_for_entries(tournament)
    is_too_late, is_drawn = not terms.has_round_left(tournament), is_only_drawn(tournament)
    listed, rules = [], SectionRules(tournament)
    for registration in waiting:
        namesake = namesakes.get(registration.pk)
        is_new = namesake is None
        room -= is_new
        marks = is_new and is_too_late, is_new and room < 0, is_new and is_drawn
        warnings = rules.warnings(registration) if is_new else []
        listed.append(RegistrationRow(registration, namesake, *marks, warnings))
    return listed


def is_only_drawn(tournament: Tournament) -> bool:
    """Whether numbers are drawn but their schedule is not published, so that a change of the field needs a new draw."""
    is_unpublished = offers(tournament, Feature.SCHEDULE) and not tournament.rounds.exists()
    return is_unpublished and start_list.is_confirmed(tournament)


def length(tournament: Tournament) -> int:
    return len(waiting_registrations(tournament)) + len(_request_ids(tournament.pk))


def stamp(tournament: Tournament) -> str:
    """A digest of the queue, for the changes to it that do not raise the tournament's revision. One query."""
    return _digest(*_stamped_columns(tournament.pk))


@compiled
def _stamped_columns(tournament_id: int) -> QuerySet[Registration, tuple[object, ...]]:
    waiting = Registration.objects.filter(
        Q(state__in=Registration.IN_LINE) | Q(requests__is_declined=False, requests__is_closed=False),
        tournament=tournament_id,
    )
    return waiting.order_by("pk", "requests__pk").values_list("pk", "state", "paid", "requests")


def rows(tournament: Tournament, **which: int) -> list[Row]:
    if not _request_ids(tournament.pk):  # mostly there is none, and this is much quicker to ask
        return []
    if not (found := met_requests.with_entries(requests(tournament).filter(**which))):
        return []
    display_names.mark((entry for _asked, entry, _result in found), display_names.marks_in(tournament))
    published, draft = rounds_published(tournament), draft_deletion.draft_of(tournament)
    is_fixed = terms.is_field_fixed(tournament)  # then a leaver's number is kept for them
    returning = [
        asked
        for asked, entry, _result in found
        if asked.kind == Kind.RETURN and has_left(entry, published) and not is_fixed
    ]
    room = terms.room_for_entries(tournament) - len(waiting_registrations(tournament)) if returning else 0
    listed, is_drawn = [], is_only_drawn(tournament)
    for asked, entry, result in found:
        entry.tournament = tournament
        obstacle = _obstacle(tournament, asked, entry, result, published)
        is_paired = asked.kind == Kind.BYE and not obstacle and result is not None
        lacks_place = not obstacle and asked in returning[max(0, room) :]
        changes_games = is_fixed and not obstacle and asked.kind in (Kind.WITHDRAW, Kind.RETURN)
        effect = withdrawal_effects.of(entry) if changes_games else None
        spoils_draw = is_drawn and asked.kind == Kind.WITHDRAW
        listed.append(
            Row(asked, entry, obstacle, draft if is_paired else None, lacks_place, effect, spoils_draw)
        )
    return listed


def waiting_for_round(tournament: Tournament, round_number: int) -> dict[str, str]:
    """The waiting requests and registrations that would change who plays that round.

    Each is described in words, under a key that a page can send back.
    """
    about_it = {
        f"r{row.asked.pk}": in_words(row.asked)
        for row in rows(tournament)
        if row.asked.kind != Kind.DETAILS and row.asked.round_number in (0, round_number) and not row.obstacle
    }
    return about_it | {f"e{e.pk}": _place_in_words(e) for e in waiting_registrations(tournament)}


def _place_in_words(registration: Registration) -> str:
    place = pgettext("asked for, in the tournament", "A place")
    return f"{registration.name}: {place}"


def in_words(asked: PlayerRequest) -> str:
    entry = asked.registration.entry
    return f"{entry.display_name if entry else asked.registration.name}: {asked.label}"


def first_few(waiting: list[str]) -> str:
    if more := len(waiting[_MAX_NAMED:]):
        return _("%(first)s; and %(more)d more") % {"first": "; ".join(waiting[:_MAX_NAMED]), "more": more}
    return "; ".join(waiting)


def accept(
    registration: Registration,
    *,
    by: User | None,
    seen: str | None,
    onto: int | None = None,
    past_capacity: bool,
    past_rules: bool = False,
) -> None:
    """Accept a registration, unless it has changed.

    `seen` is the digest of the row that the desk showed, and `past_capacity` whether it warned that no place was free.
    `past_rules` is whether it warned of a section's rules.
    """
    with changing(registration.tournament, by):
        registration = registrations.reread(registration)
        is_open = registration.entry is None and registration.state != Registration.State.CANCELLED
        if is_open:
            [row] = registration_rows(registration.tournament, [registration])
            if not _is_as_seen(_digest_of(registration), seen):
                raise _changed_meanwhile(registration)
            if not _is_as_seen(row.digest, seen):
                raise _undoes_newer_change(_place_in_words(registration))
            if row.lacks_place and not past_capacity:
                message = _("No place is free any more, so %(name)s was not accepted.")
                raise Refused(message % {"name": registration.name})
            if row.warnings and not past_rules:
                raise Unconfirmed(row.warnings)
        admission.accept(registration, by=by, onto=onto)


def unchanged(registration: Registration, seen: str | None = None) -> Registration:
    """The registration as it is now. Refuses unless it can still be entered, as it was read and as the desk showed it.

    `seen` is the digest of its row.
    """
    now = registrations.reread(registration)
    is_open = now.entry is None and now.state != Registration.State.CANCELLED
    if not is_open or _digest_of(now) != _digest_of(registration) or not _is_as_seen(_digest_of(now), seen):
        raise _changed_meanwhile(registration)
    return now


def grant(
    tournament: Tournament, request_id: int, *, by: User | None, seen: str | None = None
) -> list[PlayerRequest]:
    """Grant a request through the desk's own services, so that their rules hold and the history can undo it.

    `seen` is the digest of the row that the desk showed. Returns the other requests that a withdrawal ended.
    """
    with changing(tournament, by):
        row = _waiting_row(tournament, request_id)
        asked, entry = row.asked, tournament.entries.get(pk=row.entry.pk)
        about = {"request": in_words(asked), "obstacle": row.obstacle}
        if row.obstacle:
            raise Refused(_("%(request)s. That was not granted. %(obstacle)s.") % about)
        if not _is_as_seen(row.digest, seen):
            raise _undoes_newer_change(in_words(asked))
        if asked.kind == Kind.WITHDRAW:
            return _withdraw(asked, entry, by)
        if asked.kind == Kind.BYE:
            boards_version = row.draft.boards_version if row.draft and seen else ""
            attendance.book_bye(entry, asked.round_number, asked.bye, by=by, discarding=boards_version)
        elif asked.kind == Kind.PLAY:
            attendance.cancel_bye(entry, asked.round_number, by=by)
        elif asked.kind == Kind.RETURN:
            attendance.reinstate(entry, by=by)
            registrations.send_link(asked.registration)
        elif asked.kind == Kind.CHECK_IN:
            check_in.mark(entry, by=by)
        else:
            entries.edit(entry, asked.details, by=by)
        met_requests.close([asked.pk], tournament.revision)
        return []


def decline(tournament: Tournament, request_id: int) -> None:
    with changing(tournament, None):
        PlayerRequest.objects.filter(pk=_waiting_row(tournament, request_id).asked.pk).update(
            is_declined=True
        )


def _withdraw(withdrawal: PlayerRequest, entry: Entry, by: User | None) -> list[PlayerRequest]:
    tournament, registration = entry.tournament, withdrawal.registration
    others = [row.asked for row in rows(tournament, registration=registration.pk) if row.asked != withdrawal]
    if tournament.rounds.exists():
        attendance.withdraw(entry, by=by)
        others = [asked for asked in others if asked.kind != Kind.DETAILS]
    else:
        entries.remove(entry, by=by)
        Registration.objects.filter(pk=registration.pk).update(state=Registration.State.CANCELLED)
    ended = registration.requests.exclude(kind=Kind.DETAILS)
    met_requests.close([asked.pk for asked in ended], tournament.revision)
    registrations.send_link(registration)
    admission.fill_places(tournament)
    return others


def _waiting_row(tournament: Tournament, request_id: int) -> Row:
    if found := rows(tournament, pk=request_id):
        return found[0]
    raise Refused(_("That request has been answered, changed or taken back meanwhile."))


def _obstacle(
    tournament: Tournament, request: PlayerRequest, entry: Entry, result: str | None, published: int
) -> str:
    """Why the request cannot be granted as things stand. It stays in the queue, since an undo may change that."""
    is_late = request.kind in (Kind.WITHDRAW, Kind.RETURN) and published >= tournament.last_round
    if is_late and not withdrawal_effects.games_at_stake(entry).exists():
        if terms.is_field_fixed(tournament):
            return _("No game is left to play")
        return _("The last round is already published")
    if not request.round_number:
        return ""
    if not offers(tournament, Feature.BYES):
        return _("This format has no byes")
    if request.round_number <= published:
        return _("The round is already published")
    if request.round_number > tournament.last_round:
        return _("The tournament ends before that round")
    if not entry.is_entered_for(request.round_number):
        return _("Has withdrawn")
    if request.kind == Kind.BYE and result in BOOKABLE_BYES and result != request.bye:
        return _("Has another bye in that round")
    return ""


def _is_as_seen(digest: str, seen: str | None) -> bool:
    """A warning about the draw that no longer applies is no reason to refuse."""
    return seen in (None, digest, digest + _DRAWN)


def _undoes_newer_change(request: str) -> Refused:
    message = _("%(request)s. That was not granted, since it would undo a newer change. Look again.")
    return Refused(message % {"request": request})


def _changed_meanwhile(registration: Registration) -> Refused:
    message = _("The registration of %(name)s was changed or declined meanwhile, so it was not accepted.")
    return Refused(message % {"name": registration.name})


def _digest_of(registration: Registration) -> str:
    """A hash of what accepting would enter, and of whether the registration still waits."""
    return _digest(
        registration.state in Registration.IN_LINE, [getattr(registration, name) for name in DETAILS]
    )


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:12]
