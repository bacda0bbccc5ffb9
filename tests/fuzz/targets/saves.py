import gzip
import json
from contextlib import suppress
from io import BytesIO

from django.db import transaction

from tests.fuzz import containers
from tests.tournaments.building import build_event, enter, entry, pair_round, play_round
from tests.tournaments.congresses import MASTERS, OPEN, build_congress
from tests.tournaments.stored import sealed
from tournaments.models import Club, ImportedEvent, User
from tournaments.services import history, saves
from tournaments.services.history import integrity
from tournaments.services.participants import attendance, entries, forbidden_groups
from tournaments.services.people import clubs
from tournaments.services.saves import congress_saves
from tournaments.services.saves.file_format import BadSave
from tournaments.services.sections import sections_of
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.standings import standings

SOURCES = ("tournaments/services/saves/*.py", "tournaments/services/history/integrity.py")
REFUSAL = BadSave


def prepare():
    owner = User.objects.create_user("owner@example.org")
    club = clubs.create("Harbour Chess Club", owner=owner)
    event = build_event(club, owner, players=5, rounds=3, baku=True)
    forbidden_groups.forbid(event, list(event.entries.all()[:2]), by=owner, name="Family")
    seeds = [saves.save(event)]
    round = play_round(event)
    enter(event, boards.sheet(round).boards[0], board_outcomes.POSTPONED, by=owner)
    entries.add(event, {"name": "Late"}, by=owner)
    history.undo(event, event.revision, by=owner)
    attendance.book_bye(entry(event, 3), 3, "half_bye", by=owner)
    ImportedEvent.objects.create(tournament=event, trf=round.engine_input, entry_ids=round.entry_ids)
    edit = {
        "at": "2026-03-06T10:00:00+00:00",
        "by": "Ek",
        "reason": "Late",
        "changes": ["1-2"],
        "breaches": [],
    }
    event.rounds.filter(pk=pair_round(event).pk).update(hand_edits=[edit])
    finished = build_event(club, owner, players=2, rounds=1, played=1, system="burstein")
    congress, _sections = build_congress(club, owner, [OPEN, MASTERS], players=[2, 2])
    seeds.append(congress_saves.save(congress))
    return [*seeds, saves.save(event), saves.save(finished), gzip.decompress(saves.save(finished))]


def read(data):
    with transaction.atomic():
        club, file = Club.objects.get(), BytesIO(data)
        if congress_saves.is_one(file):
            loaded = sections_of(congress_saves.load(club, file, by=None))
        else:
            loaded = [saves.load(club, file, by=None)]
        for tournament in loaded:
            assert integrity.faults(tournament) == []
            standings(tournament)
            saves.save(tournament)
        transaction.set_rollback(True)


def vary(data, chance, change):
    if chance.random() < 0.05:
        return change(data)
    with suppress(Exception):
        data = gzip.GzipFile(fileobj=BytesIO(data)).read(100_000)
    lines = data.splitlines()[:-1]
    if not lines or chance.random() < 0.05:
        return change(data)
    # Each table gets its share, however few its rows.
    table = chance.choice(sorted({line[:9] for line in lines}))
    at = chance.choice([at for at, line in enumerate(lines) if line.startswith(table)])
    match chance.randrange(12):
        case 0:
            del lines[at]
        case 1:
            lines.insert(chance.choice([at, chance.randrange(len(lines))]), lines[at])
        case 2:
            lines[at] = change(lines[at])
        case _:
            lines[at] = containers.with_changed_json(lines[at], chance, change)
    return sealed(map(_parsed, lines))


def _parsed(line):
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return line.decode(errors="replace")
