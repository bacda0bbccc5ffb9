"""How every printout names a player."""

from django.utils.translation import gettext as _

from tournaments.models import Entry
from tournaments.printing.layouts import Cell, Column, Name

BLANK_RESULT = "_____"


def player_columns() -> list[Column]:
    return [Column("", Cell.SHORT), Column(_("Name"), Cell.WORDS), Column(_("Rating"))]


def player_cells(entry: Entry) -> tuple[str, str, str]:
    return entry.title, name_of(entry), str(entry.rating or "")


def name_of(entry: Entry) -> Name:
    mark = entry.display_name.removeprefix(entry.name)
    return Name.of(entry.display_name, entry.latin_name and entry.latin_name + mark)
