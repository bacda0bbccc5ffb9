"""Previews a pasted or uploaded list of players. Nothing is added until a preview without errors is confirmed."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.forms import previewed_file
from tournaments.forms.entry_list import PasteForm
from tournaments.forms.list_corrections import Corrections, row_keys
from tournaments.messages import in_words
from tournaments.models import MAX_ENTRIES
from tournaments.services.refusals import Refused
from tournaments.views.access_checks import MemberRequest
from tournaments.views.list_preview.destination import Arrival, Destination
from tournaments.views.list_preview.paging import page_context
from tournaments.views.list_preview.reading import Doubt, Reading, read
from tournaments.views.list_preview.rows import PreviewRow, preview_rows, review
from trf_io import Field, InvalidFile
from trf_io._internal import as_message, list_as_text, split_lines

# Limits for showing a refused list again. A slightly long one can be cut in the form, but a huge one hangs the browser.
_MAX_LINES_SHOWN = 5 * MAX_ENTRIES
_MAX_CHARACTERS_SHOWN = 1_000_000
# Each cell of an open row is a field of the form, and a request may have only so many. Other bad rows open on request.
_MAX_OPEN_ROWS = 20
_MAX_WRONG_IDS_NAMED = _MAX_WARNINGS_NAMED = 10
_ROW_BUTTONS = ("fix", "done", "reset")


def read_list(request: MemberRequest, destination: Destination) -> dict[str, Any] | None:
    """Preview the posted list, or add its rows to the destination if the preview is confirmed.

    Returns the context of `parts/paste.html`, or None once the rows have been added.
    """
    file_form = previewed_file.UploadForm().with_label(
        _("File"), _("An .xlsx, .xls or .ods workbook, CSV, text or a TRF.")
    )
    context: dict[str, Any] = {"file_form": file_form}
    try:
        text, file_context = _posted_text(request) if request.method == "POST" else (None, {})
    except InvalidFile as problem:
        file_form.show_error(problem)
        text, file_context = None, {}
    form = PasteForm(None if text is None else {"text": text})
    try:
        if text is not None and form.is_valid():
            if (
                preview := _preview_or_add(request.POST, read(text, request.POST, destination), destination)
            ) is None:
                return None
            context |= preview
    except InvalidFile as problem:
        form.add_error("text", in_words(as_message(problem)))
    except Refused as refusal:
        form.add_error("text", str(refusal))
    if text and form.errors and (len(text) > _MAX_CHARACTERS_SHOWN or text.count("\n") > _MAX_LINES_SHOWN):
        form.data = {"text": ""}
        form.add_error("text", _("What you pasted is too long to show again."))
    return {"form": form, **context, **file_context}


def _posted_text(request: MemberRequest) -> tuple[str, dict[str, Any]]:
    """The posted list as text, and the context about its file. The form keeps the file if its encoding is in doubt."""
    posted, encoding = request.POST, previewed_file.chosen_encoding(request)
    typed = "\n".join(split_lines(posted.get("text", "")))
    if "text" in posted and "carried" not in posted:
        return typed, {}
    data = previewed_file.file_bytes(request)
    file = list_as_text(data, encoding, MAX_ENTRIES)
    about: dict[str, Any] = {
        "file_findings": [as_message(each) for each in file.findings if each.code != "encoding"]
    }
    if file.unclear or encoding:
        choices = previewed_file.encoding_choices(data, file.encoding)
        about |= {"carried": previewed_file.as_base64(data), "encoding": file.encoding, "encodings": choices}
    return typed if posted.get("read_as") == file.encoding else file.text, about


def _preview_or_add(posted: QueryDict, reading: Reading, destination: Destination) -> dict[str, Any] | None:
    corrections = Corrections.from_post(posted)
    if "take_all" in posted:
        corrections.taken = set(row_keys(reading.listed.rows).values() if posted["take_all"] else ())
    rows, refusal, warnings = _reviewed_rows(reading, corrections, destination)
    if "leave_out_faulty" in posted:
        corrections.left_out |= {row.key for row in rows if row.errors}
        rows, refusal, warnings = _reviewed_rows(reading, corrections, destination)
    kept = [row for row in rows if not row.is_left_out]
    faulty = [row for row in kept if row.errors]
    date_question = next((row.date_question for row in kept if row.date_question), "")
    can_add = bool(kept) and not (faulty or date_question or refusal)
    doubts = [*reading.doubts, *map(Doubt, warnings[:_MAX_WARNINGS_NAMED])]
    if more := len(warnings[_MAX_WARNINGS_NAMED:]):
        doubts.append(Doubt(_("Further warnings: %(count)d.") % {"count": more}))
    digest = _digest(kept, doubts)
    if can_add and posted.get("add") == digest:
        try:
            destination.add([Arrival(row.details, row.read.entry.national_rating) for row in kept])
        except Refused as late:
            refusal = str(late)
        else:
            return None
    focus = next(filter(None, map(posted.get, _ROW_BUTTONS)), "")
    opened = faulty[:_MAX_OPEN_ROWS] + [
        row for row in kept if row.key == focus and (row.errors or "fix" in posted)
    ]
    for row in opened:
        row.is_open = True
    offers = [row for row in kept if row.differences]
    wrong_ids = [row for row in kept if row.has_wrong_id]
    unclaimed = not reading.is_trf and not any(row.details["fide_rating"] for row in kept)
    paging = page_context(rows, opened + wrong_ids[:_MAX_WRONG_IDS_NAMED], posted)
    return {
        **reading.context,
        **paging,
        "rows": rows,
        "cell_columns": reading.columns,
        "kept": len(kept),
        "left_out": len(rows) - len(kept),
        "faulty": faulty,
        "refusal": refusal,
        "date_question": date_question,
        "can_add": can_add and not opened,
        "digest": digest,
        "has_changed": "add" in posted and posted["add"] != digest,
        "doubts": doubts,
        "wrong_ids": wrong_ids,
        "first_wrong_ids": wrong_ids[:_MAX_WRONG_IDS_NAMED],
        "unclaimed_ratings": next((c for c in reading.columns if unclaimed and c.name == Field.RATING), None),
        "offers": len(offers),
        "taken": sum(row.is_taken for row in offers),
        "fixed": corrections.fixed_as_text,
        "focus": focus,
        "keeps_focus": "in_place" in posted,
    }


def _reviewed_rows(
    reading: Reading, corrections: Corrections, destination: Destination
) -> tuple[list[PreviewRow], str, Sequence[str]]:
    """The rows, why the destination would take none of them, and its warnings.

    Raises Refused if it would take none, and they are also too many to show.
    """
    rows = preview_rows(reading, corrections, destination)
    try:
        return rows, "", review(rows, reading, destination)
    except Refused as refusal:
        if len(rows) > MAX_ENTRIES:
            raise
        return rows, str(refusal), ()


def _digest(rows: list[PreviewRow], doubts: list[Doubt]) -> str:
    """A hash of what would be stored and of its warnings, so that only what was previewed is added."""
    shown = [(row.details, row.read.entry.national_rating, row.notes) for row in rows], doubts
    places = [row.placement.options.get(row.placement.place) for row in rows if row.placement]
    return sha256(repr((shown, places)).encode()).hexdigest()
