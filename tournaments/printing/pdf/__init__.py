"""A printout as a PDF. Each layout is drawn by a module of its own."""

from collections.abc import Sequence
from io import BytesIO
from threading import Lock

from django.utils import translation
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from tournaments.printing.layouts import Blocks, Diploma, Listing, Poster, Printout, Slips, Square
from tournaments.printing.pdf.blocks import draw_blocks
from tournaments.printing.pdf.diploma import draw_diploma
from tournaments.printing.pdf.listing import draw_listing
from tournaments.printing.pdf.pages import Pages
from tournaments.printing.pdf.poster import draw_poster
from tournaments.printing.pdf.slips import draw_slips
from tournaments.printing.pdf.square import draw_square

PAPER = {"a4": A4, "letter": LETTER}
# ReportLab's documents share one file position for each font
_RENDER_LOCK = Lock()


def render(printout: Printout, paper: str) -> bytes:
    return render_together([printout], paper, f"{printout.event}: {printout.title}")


def render_together(printouts: Sequence[Printout], paper: str, title: str) -> bytes:
    """One PDF of printouts in the same language, each with its own heading."""
    file, language = BytesIO(), printouts[0].language
    with _RENDER_LOCK, translation.override(language):
        canvas = Canvas(file, pagesize=PAPER[paper], pageCompression=1, lang=language)
        for printout in printouts:
            _draw(Pages(canvas, printout, PAPER[paper]))
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("Burstein")
        canvas.save()
    return file.getvalue()


def _draw(pages: Pages) -> None:
    for sheet in pages.printout.sheets:
        match sheet:
            case Listing():
                draw_listing(pages, sheet)
            case Blocks():
                draw_blocks(pages, sheet)
            case Square():
                draw_square(pages, sheet)
            case Slips():
                draw_slips(pages, sheet)
            case Diploma():
                draw_diploma(pages, sheet)
            case Poster():
                draw_poster(pages, sheet)
