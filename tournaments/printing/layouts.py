"""The layouts of a printout. The PDF and the printable page are both drawn from these."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar

import segno


class Name(str):
    """A player's name, with the spelling to print where no font has its script."""

    latin: str

    @classmethod
    def of(cls, name: str, latin: str) -> Name:
        instance = cls(name)
        instance.latin = latin
        return instance


class Cell(StrEnum):
    """The kind of content in a column, which decides its width and alignment."""

    WORDS = "words"  # these columns share the spare width, and wrap
    SHORT = "short"
    NUMBER = "number"
    MIDDLE = "middle"
    TICK = "tick"
    SIGNATURE = "to-sign"  # a line to sign on, which makes its row taller


@dataclass(frozen=True)
class Column:
    title: str
    cell: Cell = Cell.NUMBER
    strong: bool = False


@dataclass(frozen=True, kw_only=True)
class Sheet:
    shape: ClassVar[str]
    title: str
    warning: str = ""  # on every page: a draft, or provisional standings


@dataclass(frozen=True, kw_only=True)
class Listing(Sheet):
    shape = "listing"
    columns: list[Column]
    rows: list[list[str]]
    legend: str = ""
    landscape: bool = False

    @property
    def cells(self) -> list[list[tuple[Column, str]]]:
        return _with_columns(self.columns, self.rows)

    def with_column(self, at: int, column: Column, cells: list[str]) -> Listing:
        rows = [[*row[:at], cell, *row[at:]] for row, cell in zip(self.rows, cells, strict=True)]
        return replace(self, columns=[*self.columns[:at], column, *self.columns[at:]], rows=rows)

    def split_columns(self, repeated: int, max_columns: int) -> list[Sheet]:
        """Split a wide table into sheets, each with the first `repeated` columns and up to `max_columns` more."""
        return [
            replace(
                self,
                columns=self.columns[:repeated] + self.columns[start : start + max_columns],
                rows=[row[:repeated] + row[start : start + max_columns] for row in self.rows],
            )
            for start in range(repeated, max(len(self.columns), repeated + 1), max_columns)
        ]


@dataclass(frozen=True)
class Block:
    title: str
    aside: str  # at the other end of the title's line
    rows: list[list[str]]
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Blocks(Sheet):
    """Short tables with the same columns, such as a schedule's rounds. None is split over two pages."""

    shape = "blocks"
    columns: list[Column]
    blocks: list[Block]
    across: int  # how many stand side by side

    @property
    def bands(self) -> list[list[Block]]:
        """The blocks that stand side by side, from the top down."""
        return [self.blocks[start : start + self.across] for start in range(0, len(self.blocks), self.across)]

    @property
    def cells(self) -> list[list[tuple[Block, list[list[tuple[Column, str]]]]]]:
        return [[(block, _with_columns(self.columns, block.rows)) for block in band] for band in self.bands]


@dataclass(frozen=True)
class Box:
    """Where a row of a square table meets a column. It has a slot for each game, and is filled in if it has none."""

    lines: list[list[str]]
    is_counted: bool = True


@dataclass(frozen=True)
class SquareLine:
    before: list[str]
    boxes: list[Box]
    after: list[str]


@dataclass(frozen=True, kw_only=True)
class Square(Sheet):
    """One page of a square table, ruled so that it can be filled in by hand."""

    shape = "square"
    before: list[Column]
    numbers: list[str]  # the titles of the boxes' columns
    after: list[Column]
    rows: list[SquareLine]
    slots_across: int  # in a box, as a rule
    slots_down: int
    legend: str
    landscape: bool
    page: tuple[int, int] = (1, 1)  # its number, and how many the table has

    @property
    def cells(self) -> list[tuple[list[tuple[Column, str]], list[Box], list[tuple[Column, str]]]]:
        before = _with_columns(self.before, [row.before for row in self.rows])
        after = _with_columns(self.after, [row.after for row in self.rows])
        return list(zip(before, (row.boxes for row in self.rows), after, strict=True))

    @property
    def density(self) -> str:
        """How small the slots must be for the printable page, which cannot measure them."""
        slots = max(len(self.numbers) * self.slots_across, len(self.rows) * self.slots_down)
        return "roomy" if slots <= 12 else "close" if slots <= 20 else "tight"


def _with_columns(columns: list[Column], rows: list[list[str]]) -> list[list[tuple[Column, str]]]:
    return [list(zip(columns, row, strict=True)) for row in rows]


@dataclass(frozen=True)
class Seat:
    colour: str
    name: str
    details: str


@dataclass(frozen=True)
class Slip:
    place: str
    seats: tuple[Seat, Seat]


@dataclass(frozen=True, kw_only=True)
class Slips(Sheet):
    shape = "slips"
    slips: list[Slip]
    results: tuple[str, ...] = ("1-0", "½-½", "0-1")


@dataclass(frozen=True, kw_only=True)
class Poster(Sheet):
    shape = "poster"
    address: str
    invitation: str

    @property
    def code(self) -> segno.QRCode:
        return segno.make_qr(self.address, error="m")

    @property
    def picture(self) -> str:
        return self.code.svg_data_uri(border=4, omitsize=True, light="#fff")


@dataclass(frozen=True, kw_only=True)
class Diploma(Sheet):
    shape = "diploma"
    event: str
    name: str
    prize: str
    result: str
    facts: str
    signatures: tuple[str, str]  # the labels of two lines


@dataclass(frozen=True)
class Printout:
    event: str
    facts: str
    title: str
    printed: str
    sheets: list[Sheet]
    language: str = "en"
