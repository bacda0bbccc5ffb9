"""Which pages of the manual the site serves. Those for programmers and for whoever runs the server are left out."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Page(NamedTuple):
    name: str  # of its file, less `.md`, and in its address
    title: "StrPromise"
    summary: "StrPromise"


GROUPS = {
    _("Running a tournament"): (
        Page(
            "first-tournament",
            _("Your first tournament"),
            _("Start here: from an account to the rating report, with pictures."),
        ),
        Page(
            "arbiter",
            _("The arbiter’s guide"),
            _("Each round, prizes, printing, and what to do after a mishap."),
        ),
        Page(
            "round-robin",
            pgettext_lazy("title of a help page", "Round robins"),
            _("All-play-all: the draw, the schedule, and games out of turn."),
        ),
        Page(
            "congress",
            pgettext_lazy("title of a help page", "Congresses"),
            _("Several sections held together, with one entry form and one hall."),
        ),
        Page("prizes", _("Places and prizes"), _("Settling ties, the prize fund and the prize giving.")),
        Page(
            "registration",
            pgettext_lazy("title of a help page", "Registration"),
            _("The entry form, private links and players’ requests."),
        ),
        Page(
            "invitation",
            _("The invitation, fees and messages"),
            _("What to tell the entrants, and who has paid."),
        ),
        Page(
            "public",
            _("Public pages"),
            _("What players see, the hall display, and tables for a club’s site."),
        ),
        Page(
            "saves",
            _("History, undo and saves"),
            _("Taking things back, and keeping a copy of a tournament."),
        ),
        Page(
            "files",
            pgettext_lazy("title of a help page", "Files"),
            _("Lists of players, TRF files and the report’s checklist."),
        ),
    ),
    _("Clubs and the federation"): (
        Page("clubs", _("Clubs and people"), _("Roles, invitations and passwords.")),
        Page("players", _("The club’s players"), _("The club’s list, duplicates and personal data.")),
        Page(
            "federation",
            _("The federation’s desk"),
            _("Submitting, answering and downloading rating reports."),
        ),
    ),
    _("Rules and ratings"): (
        Page(
            "rules",
            _("The pairing rules as implemented"),
            _("How the Burstein and Dutch systems are applied."),
        ),
        Page(
            "tiebreaks",
            _("Tie-breaks and the player’s card"),
            _("How places are decided, and how unplayed rounds count."),
        ),
        Page(
            "ratings",
            pgettext_lazy("title of a help page", "Rating lists"),
            _("Finding a player’s rating, and which rating counts."),
        ),
    ),
}
PAGES = {page.name: page for group in GROUPS.values() for page in group}
