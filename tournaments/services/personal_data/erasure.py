"""Erasing a person. Their games stay, under a name that is nobody's, and nothing is kept to undo it from."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.models import (
    Club,
    ClubPlayer,
    Entrant,
    Entry,
    HistoryEntry,
    ImportedEvent,
    OutgoingMail,
    PrivateLink,
    Tournament,
    User,
)
from tournaments.models.entry import ERASED, ERASED_NAME
from tournaments.services.field import entries
from tournaments.services.personal_data import subjects
from tournaments.services.personal_data.redaction import Redaction
from tournaments.services.personal_data.subjects import Subject
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, letters
from tournaments.services.storage import journal
from tournaments.services.storage.contents import Values
from tournaments.services.storage.journal import Was
from tournaments.services.storage.writer import changing
from trf_io._names import fold

_ROUND_TEXTS = ("engine_input", "entry_ids", "log", "hand_edits")


def erase(club: Club, keys: Collection[str], *, by: User | None) -> None:
    """All of it or none. `keys` are those of `subjects.chosen`."""
    # Found before any lock is taken, since it reads through all of the club's histories.
    ids = {tournament.pk for tournament in subjects.chosen(club, keys).tournaments()}
    with transaction.atomic():
        locked = list(
            Tournament.with_deleted.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)
        )
        subject = subjects.chosen(club, keys)
        if not subject:
            raise Refused(_("Nothing of this is left to erase."))
        if {entry.tournament_id for entry in subject.entries} - ids:
            raise Refused(_("This player has just been entered in another event. Check the list again."))
        for tournament in locked:
            _erase_from(tournament, subject, by)
        ClubPlayer.objects.filter(pk__in=[player.pk for player in subject.players]).delete()


def redaction_for(tournament: Tournament, subject: Subject, history: list[HistoryEntry]) -> Redaction | None:
    """None if they were never in this event, and its history speaks of a namesake."""
    names = dict(tournament.entries.values_list("pk", "name"))
    former = list(_former_entries(history))
    own = {entry.pk for entry in subject.entries if entry.tournament_id == tournament.pk}
    registered = [entrant for entrant in subject.entrants if entrant.tournament_id == tournament.pk]
    players, folded = {player.pk for player in subject.players}, set(map(fold, subject.spellings))
    own |= {entrant.entry_id for entrant in registered if entrant.entry_id and entrant.entry_id not in names}
    for pk, values in former:
        is_theirs = values.get("player_id") in players or fold(values.get("name", "")) in folded
        if pk not in names and is_theirs:
            own.add(pk)
    others = {pk: values["name"] for pk, values in former if "name" in values} | names
    others = {pk: name for pk, name in others.items() if pk not in own}
    taken = set(map(fold, others.values()))
    if not own and not registered and taken & folded:
        return None
    earlier = {
        values.get(column, "") for pk, values in former if pk in own for column in ("name", "latin_name")
    }
    earlier |= {name for pk, name in _names_when_paired(tournament) if pk in own}
    # An entry may once have borne the name of someone who is now entered apart.
    earlier = {name for name in earlier if name and fold(name) not in taken and not ERASED.fullmatch(name)}
    free = (alias for number in count(1) if fold(alias := ERASED_NAME.format(number)) not in taken)
    aliases = {pk: next(free) for pk in sorted(own, key=lambda pk: (pk not in names, pk))}
    alias = next(iter(aliases.values()), None) or next(free)
    redaction = Redaction(subject.spellings | earlier, aliases, others, alias)
    redaction.quote(_remarks(tournament, history))
    return redaction


def _erase_from(tournament: Tournament, subject: Subject, by: User | None) -> None:
    history = list(tournament.history.all())
    redaction = redaction_for(tournament, subject, history)
    if redaction is None:
        return
    own = [entry for entry in subject.entries if entry.tournament_id == tournament.pk]
    # Outside `changing`, whose journal would keep all that is written over.
    for entry in own:
        Entry.objects.filter(pk=entry.pk).update(**redaction.blank(entry.pk))
    had_registered = _forget_entrants([e for e in subject.entrants if e.tournament_id == tournament.pk])
    written = [*_redact_rows(tournament, redaction), *(_redact_action(each, redaction) for each in history)]
    if tournament.deleted_at or not (own or had_registered or any(written)):
        return
    with changing(tournament, by) as change:
        change.cancel_live_job()  # a search that is under way would store the name again
        change.note("entry.erase", _("Erased a player’s personal data"))
        if not tournament.rounds.exists():
            for entry in own:
                entry.tournament = tournament
                entries.remove(entry, by=by)
        admission.fill_places(tournament)


def _forget_entrants(entrants: list[Entrant]) -> bool:
    ids = [entrant.pk for entrant in entrants]
    OutgoingMail.objects.filter(kind__in=letters.KINDS, about__in=ids).delete()
    Entrant.objects.filter(pk__in=ids).delete()
    PrivateLink.objects.filter(pk__in=[entrant.link_id for entrant in entrants if entrant.link_id]).delete()
    return bool(ids)


def _redact_rows(tournament: Tournament, redaction: Redaction) -> Iterator[bool]:
    for round in tournament.rounds.all():
        yield _rewrite(round, **redaction.round({name: getattr(round, name) for name in _ROUND_TEXTS}))
    for job in tournament.jobs.all():
        yield _rewrite(job, message=redaction.text(job.message), log=redaction.log(job.log, {}))
    for group in tournament.forbidden_groups.filter(whole_club=False):
        yield _rewrite(group, **_redact_values(redaction, "forbiddengroup", group.pk, {"name": group.name}))
    for imported in ImportedEvent.objects.filter(tournament=tournament):
        yield _rewrite(imported, trf=redaction.trf(imported.trf, imported.entry_ids))


def _redact_action(action: HistoryEntry, redaction: Redaction) -> bool:
    data = dict(action.data)
    for key in data.keys() & {"subject", "reason"}:
        data[key] = redaction.text(str(data[key]))
    if action.action == "entry.edit":
        for side in data.keys() & {"before", "after"}:
            data[side] = redaction.details(data.get("entry"), data[side])
    changes = {
        (table, pk): Was(was.kind, _redact_values(redaction, table, pk, was.values))
        for (table, pk), was in journal.from_json(action.changes).items()
    }
    return _rewrite(
        action, summary=redaction.text(action.summary), data=data, changes=journal.to_json(changes)
    )


def _redact_values(redaction: Redaction, table: str, pk: int, values: Values) -> Values:
    if table == "entry":
        return redaction.details(pk, values)
    if table == "round":
        return redaction.round(values)
    if table == "forbiddengroup" and "name" in values and not values.get("whole_club"):
        return values | {"name": redaction.remark(values["name"])[:100]}
    return values


def _rewrite(row: Model, **values: Any) -> bool:
    changed = {name: value for name, value in values.items() if value != getattr(row, name)}
    return bool(changed and type(row)._base_manager.filter(pk=row.pk).update(**changed))


def _former_entries(history: list[HistoryEntry]) -> Iterator[tuple[int, Values]]:
    """What entries held before, oldest first. A correction's own data outlives its undo."""
    for action in reversed(history):
        for (table, pk), was in journal.from_json(action.changes).items():
            if table == "entry":
                yield pk, was.values
        if action.action == "entry.edit" and isinstance(before := action.data.get("before"), dict):
            yield action.data.get("entry") or 0, before


def _names_when_paired(tournament: Tournament) -> Iterator[tuple[int | None, str]]:
    """In an event that was loaded from a save, only the logs know what an entry used to be called."""
    for ids, players in tournament.rounds.values_list("entry_ids", "log__players"):
        yield from ((ids.get(str(player["tpn"])), player["name"]) for player in players or ())


def _remarks(tournament: Tournament, history: list[HistoryEntry]) -> Iterator[str]:
    """What arbiters have typed, and the history's summaries repeat."""
    edits = [edit for edits in tournament.rounds.values_list("hand_edits", flat=True) for edit in edits]
    for action in history:
        yield str(action.data.get("reason", ""))
        # After a save has been loaded, the summary is all that is left of one.
        if action.action == "result.correct":
            yield action.summary.partition(" (")[2].removesuffix(")")
        elif action.action == "round.edit":
            yield action.summary.partition(" Reason: ")[2]
        elif action.action.startswith(("entry.", "bye.", "forbidden.")) and not action.changes:
            yield action.summary  # it may have a spelling of which nothing else is known
        for was in journal.from_json(action.changes).values():
            edits += was.values.get("hand_edits", ())
    yield from (edit["reason"] for edit in edits)
