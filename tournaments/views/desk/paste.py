"""Pasting a list of players: nothing is added until its preview has been seen and has no mistake."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import ngettext

from tournaments.forms.paste import PasteForm, digest, mended_text
from tournaments.models import Tournament
from tournaments.services import entries
from tournaments.services.refusals import Refused
from tournaments.views.desk.steps import page
from tournaments.views.lookup import MemberRequest, desk_view
from trf_io import EntryRow, FileTooLarge, InvalidFile, Severity, read_entries


@dataclass(frozen=True)
class PreviewRow:
    read: EntryRow
    errors: list[str]
    notes: list[str]


@desk_view()
def paste(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    text = mended_text(request.POST)
    form = PasteForm({"text": text} if request.method == "POST" else None)
    context: dict[str, Any] = {"tab": "players", "form": form, "takes_the_step": True}
    try:
        if form.is_valid():
            listed = read_entries(text)
            rows = _preview(tournament, list(listed.rows))
            faulty = [row for row in rows if row.errors]
            if rows and not faulty and request.POST.get("add") == digest(text):
                return _add(request, tournament, rows)
            context |= {"rows": rows, "faulty": faulty, "findings": listed.findings, "digest": digest(text)}
    except (FileTooLarge, InvalidFile, Refused) as problem:
        form.add_error("text", str(problem))
    return page(request, tournament, "paste", **context)


def _preview(tournament: Tournament, rows: list[EntryRow]) -> list[PreviewRow]:
    refused = entries.review(tournament, [_details(row) for row in rows])
    previewed = []
    for index, row in enumerate(rows):
        errors = [problem.message for problem in row.problems if problem.severity is Severity.ERROR]
        notes = [problem.message for problem in row.problems if problem.severity is not Severity.ERROR]
        if not errors and index in refused:
            errors.append(str(refused[index]))
        previewed.append(PreviewRow(row, errors, notes))
    return previewed


def _add(request: MemberRequest, tournament: Tournament, rows: list[PreviewRow]) -> HttpResponse:
    count = len(entries.add_many(tournament, [_details(row.read) for row in rows], by=request.user))
    done = ngettext("%(count)d player is added.", "%(count)d players are added.", count)
    messages.success(request, done % {"count": count})
    return redirect("desk_players", tournament.slug)


def _details(row: EntryRow) -> dict[str, Any]:
    details = row.entry._asdict()
    details["club_name"] = details.pop("club")
    return details
