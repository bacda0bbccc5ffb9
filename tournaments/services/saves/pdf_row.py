"""The invitation's PDF as a row of a save. It is in none of the tournament's tables, since sections share it."""

from base64 import b64decode, b64encode
from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.services.refusals import Refused
from tournaments.services.saves.file_format import BadSave, Line, not_a_row
from tournaments.services.storage import invitation_pdfs
from tournaments.services.storage.tournament_tables import Values

NAME = "invitationpdf"


def rows_of(tournament: Tournament) -> Iterator[tuple[str, Values]]:
    if data := invitation_pdfs.data_of(tournament):
        yield NAME, {"data": b64encode(data).decode()}


def read(line: Line) -> bytes:
    """The file, checked as an upload is. Raises BadSave."""
    if line.values.keys() != {"data"}:
        raise not_a_row(line.number)
    try:
        data = b64decode(line.values["data"], validate=True)
        invitation_pdfs.check(data)
    except Refused as refusal:
        message = _("The save is damaged at line %(line)d: %(column)s. %(fault)s")
        raise BadSave(message, line=line.number, column=f"{NAME}.data", fault=str(refusal)) from None
    except (TypeError, ValueError):
        raise not_a_row(line.number) from None
    return data
