"""What a site holds, as plain values. Making a version's files records these, and the tests read them again."""

import json
from base64 import b64encode
from datetime import date
from decimal import Decimal
from uuid import UUID

from django.apps import apps

from tournaments.exports import trf
from tournaments.models import ImportedEvent
from tournaments.services.next_step import next_step
from tournaments.services.state.standings import standings


def tables():
    """Every row as it is stored, with its id."""
    models = apps.get_app_config("tournaments").get_models(include_auto_created=True)
    return _plain({m._meta.db_table: list(m._base_manager.order_by("pk").values()) for m in models})


def event(tournament):
    """All that a save carries, with TPNs for ids, and what the site makes of it."""
    tpns = dict(tournament.entries.values_list("pk", "tpn"))

    def rows(found, *local):
        """`local` are the columns that only mean something on one site."""
        return [
            {
                name: _by_tpn(name, value, tpns)
                for name, value in row.items()
                if name not in ("id", "tournament_id", *local)
            }
            for row in found.values()
        ]

    own = type(tournament).objects.filter(pk=tournament.pk)
    groups = tournament.forbidden_groups.all()
    history = tournament.history.exclude(action="tournament.load").order_by("revision")
    report = trf.export(tournament).content.decode().splitlines()
    return _plain(
        {
            "settings": rows(
                own,
                "club_id",
                "slug",
                "revision",
                "part_revisions",
                "start_list_digest",
                "congress_id",
                "section_position",
            ),
            "entries": rows(tournament.entries.all(), "player_id"),
            "groups": rows(groups),
            "members": [[member.tpn for member in group.entries.all()] for group in groups],
            "rounds": rows(tournament.rounds.all(), "input_digest"),
            "records": rows(tournament.records.order_by("round_number", "entry__tpn"), "entered_by_id"),
            "imported": rows(ImportedEvent.objects.filter(tournament=tournament)),
            "history": list(history.values("at", "user_name", "action", "summary")),
            "standings": [[r.rank, r.entry.name, r.points, *r.tiebreaks] for r in standings(tournament).rows],
            "report": [line for line in report if line.startswith("001")],
            "next_step": next_step(tournament).step,
        }
    )


def _by_tpn(column, value, tpns):
    if column == "entry_ids":
        return {then: tpns[pk] for then, pk in value.items()}
    return tpns.get(value) if column in ("entry_id", "opponent_id", "baku_last_entry_id") else value


def _plain(values):
    def as_text(value):
        if isinstance(value, Decimal):
            return f"{value.normalize():f}"
        if isinstance(value, date):
            return value.isoformat()
        return str(value) if isinstance(value, UUID) else b64encode(value).decode()

    return json.loads(json.dumps(values, default=as_text))
