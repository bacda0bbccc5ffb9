"""A printout as a PDF. Each layout is drawn by a module of its own."""

from io import BytesIO
from threading import Lock

from django.utils import translation
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from tournaments.printing.layouts import Blocks, Listing, Poster, Printout, Slips, Square
from tournaments.printing.pdf.blocks import draw_blocks
from tournaments.printing.pdf.listing import draw_listing
from tournaments.printing.pdf.pages import Pages
from tournaments.printing.pdf.poster import draw_poster
from tournaments.printing.pdf.slips import draw_slips
from tournaments.printing.pdf.square import draw_square

PAPER = {"a4": A4, "letter": LETTER}
# ReportLab's documents share one file position for each font
_RENDER_LOCK = Lock()


def render(printout: Printout, paper: str) -> bytes:
    with _RENDER_LOCK, translation.override(printout.language):
        return _render(printout, paper)


def _render(printout: Printout, paper: str) -> bytes:
    file = BytesIO()
    pages = Pages(
        Canvas(file, pagesize=PAPER[paper], pageCompression=1, lang=printout.language), printout, PAPER[paper]
    )
    for sheet in printout.sheets:
        match sheet:
            case Listing():
                draw_listing(pages, sheet)
            case Blocks():
                draw_blocks(pages, sheet)
            case Square():
                draw_square(pages, sheet)
            case Slips():
                draw_slips(pages, sheet)
            case Poster():
                draw_poster(pages, sheet)
    pages.canvas.setTitle(f"{printout.event}: {printout.title}")
    pages.canvas.setAuthor("")
    pages.canvas.setSubject("")
    pages.canvas.setCreator("Burstein")
    pages.canvas.save()
    return file.getvalue()
