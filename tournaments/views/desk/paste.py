"""A list of players, pasted or uploaded: nothing is added until its preview has been seen and has no mistake."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.forms import upload
from tournaments.forms.paste import Overrides, PasteForm, digest, has_fide_ratings, mended_text
from tournaments.models import MAX_ENTRIES, Entry, Tournament
from tournaments.services import entries
from tournaments.services.refusals import Refused
from tournaments.views.desk.steps import page
from tournaments.views.lookup import MemberRequest, desk_view
from trf_io import EntryList, EntryRow, Field, InvalidFile, Severity, read_entries, read_trf
from trf_io.entries.as_text import list_as_text


@dataclass(frozen=True)
class PreviewRow:
    read: EntryRow
    details: dict[str, Any]
    errors: list[str]
    notes: list[str]
    awaits_date_order: bool

    @property
    def particulars(self) -> list[str]:
        entry = self.read.entry
        ids = ((_("FIDE ID"), entry.fide_id), (_("National ID"), entry.national_id))
        others = (entry.federation, dict(Entry.Sex.choices).get(entry.sex), entry.birth_date, entry.club)
        return [*(f"{label} {value}" for label, value in ids if value), *map(str, filter(None, others))]


@desk_view()
def paste(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    file_form = upload.UploadForm().describe(_("File"), _("An .xlsx workbook, CSV, text or a TRF."))
    context: dict[str, Any] = {"tab": "players", "file_form": file_form, "takes_the_step": True}
    try:
        text, about_the_file = _text(request) if request.method == "POST" else (None, {})
    except InvalidFile as problem:
        file_form.show(problem)
        text, about_the_file = None, {}
    form = PasteForm(None if text is None else {"text": text})
    try:
        if text is not None and form.is_valid():
            overrides = Overrides.posted(request.POST)
            listed = read_entries(text, **vars(overrides))
            are_fides = has_fide_ratings(request.POST, listed)
            rows = _preview(tournament, listed, text, are_fides=are_fides)
            seen = digest(text, overrides)
            if (
                rows
                and all(row.read.ok and not row.errors for row in rows)
                and request.POST.get("add") == seen
            ):
                return _add(request, tournament, rows)
            context |= overrides.choices(listed) | {
                "rows": rows,
                "faulty": [row for row in rows if row.errors],
                "undated": next((row for row in rows if row.awaits_date_order), None),
                "findings": [finding for finding in listed.findings if finding.code != "columns"],
                "digest": seen,
                "are_fides": are_fides,
                "has_ratings": Field.RATING in listed.columns,
            }
    except (InvalidFile, Refused) as problem:
        form.add_error("text", str(problem))
    return page(request, tournament, "paste", form=form, **context, **about_the_file)


def _text(request: MemberRequest) -> tuple[str, dict[str, Any]]:
    """A file becomes text at once. Its bytes travel on only while its encoding is in doubt."""
    posted, encoding = request.POST, upload.chosen_encoding(request)
    if "text" in posted and "carried" not in posted:
        return mended_text(posted), {}
    data = upload.received(request)
    file = list_as_text(data, encoding, MAX_ENTRIES)
    about: dict[str, Any] = {"file_findings": [each for each in file.findings if each.code != "encoding"]}
    if file.unclear or encoding:
        choices = upload.encoding_choices(data, file.encoding)
        about |= {"carried": upload.carried(data), "encoding": file.encoding, "encodings": choices}
    return mended_text(posted) if posted.get("read_as") == file.encoding else file.text, about


def _preview(tournament: Tournament, listed: EntryList, text: str, *, are_fides: bool) -> list[PreviewRow]:
    details = [row.entry._asdict() for row in listed.rows]
    for each in details:
        each["club_name"] = each.pop("club")
        each["fide_rating"] = each["rating"] if are_fides else None
    if listed.rows and not listed.columns:
        if tournament.rounds.exists():
            raise Refused(_("A TRF's players can only be brought into a tournament that has not started."))
        ratings = _fide_ratings(text)
        for row, each in zip(listed.rows, details, strict=True):
            each["fide_rating"] = ratings.get(row.line)
    refused = entries.review(tournament, details)
    previewed = []
    for index, row in enumerate(listed.rows):
        problems = [problem for problem in row.problems if problem.code != "ambiguous-date"]
        errors = [problem.message for problem in problems if problem.severity is Severity.ERROR]
        notes = [problem.message for problem in problems if problem.severity is not Severity.ERROR]
        if not errors and index in refused:
            errors.append(str(refused[index]))
        previewed.append(PreviewRow(row, details[index], errors, notes, len(problems) < len(row.problems)))
    return previewed


def _fide_ratings(trf: str) -> dict[int, int | None]:
    """By line. Unlike a list, a TRF tells them apart from the ratings for pairing."""
    reading = read_trf(trf)
    return {line: reading.report.details[tpn].fide_rating for tpn, line in reading.line_numbers.items()}


def _add(request: MemberRequest, tournament: Tournament, rows: list[PreviewRow]) -> HttpResponse:
    count = len(entries.add_many(tournament, [row.details for row in rows], by=request.user))
    done = ngettext("%(count)d player is added.", "%(count)d players are added.", count)
    messages.success(request, done % {"count": count})
    return redirect("desk_players", tournament.slug)
