"""TRF comments on imports, hand pairings and corrections, for a rating officer who pairs the event again."""

from tournaments.models import ImportedEvent, Tournament
from tournaments.services import history
from tournaments.services.state.import_checks import stored_checks
from tournaments.services.state.snapshots import Snapshot
from trf_io._internal import latin, trf_name


def comments(snapshot: Snapshot, last_round: int) -> tuple[str, ...]:
    """The imported file's comments, then the site's, in English. What has been undone or unpaired is left out."""
    tournament = snapshot.tournament
    corrections = _corrections(tournament)
    checks = stored_checks(tournament, snapshot.rounds, lambda entry: trf_name(entry.name, entry.latin_name))
    imported = ImportedEvent.objects.filter(tournament=tournament).values_list("comments", flat=True)
    lines: list[str] = imported.first() or []
    in_the_file = set(map(latin, lines))  # a file of our own has the findings of its last import already
    for round in snapshot.rounds[:last_round]:
        if (check := checks.get(round.number)) and check.outcome != "same":
            found = (f"Import @ Round {round.number}: {sentence}" for sentence in check.sentences)
            lines += [line for line in found if latin(line) not in in_the_file]
        for edit in round.edits:
            lines.append(f"Round {round.number}, paired by hand. Reason: {edit.reason}")
            lines += [f"Round {round.number}: {change}" for change in edit.changes]
            lines += [f"Round {round.number}, against the rules: {breach}" for breach in edit.breaches]
        lines += corrections.get(round.number, [])
    return tuple(lines)


def _corrections(tournament: Tournament) -> dict[int, list[str]]:
    relevant = history.entries_of(tournament).filter(action__in=["result.correct", "round.unpair"])
    # Sorted here, or SQLite would go through the whole history in order.
    by_revision = {entry.revision: entry for entry in relevant.order_by()}
    by_round: dict[int, list[str]] = {}
    for revision in sorted(by_revision.keys() - history.undone_among(tournament, by_revision)):
        entry = by_revision[revision]
        if entry.action == "round.unpair":
            by_round.pop(entry.data["round"], None)
        elif entry.action == "result.correct":
            reason = f" ({entry.reason})" if entry.reason else ""
            by_round.setdefault(entry.data["round"], []).append(f"{entry.summary}{reason}")
    return by_round
