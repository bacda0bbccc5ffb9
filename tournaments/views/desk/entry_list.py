"""Entering a list of players, pasted or uploaded."""

from operator import attrgetter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Entry, Tournament
from tournaments.services.club_list import club_players
from tournaments.services.participants import entries
from tournaments.services.participants.section_rules import SectionRules
from tournaments.services.rating_lists.rating_choice import Preference
from tournaments.services.refusals import Refused
from tournaments.services.registration import terms
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.substitutes import numbers_context
from tournaments.views.list_preview.destination import Arrival, Destination, Details, ReviewResult
from tournaments.views.list_preview.page import read_list


@desk_view()
def paste(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "GET" and terms.is_field_fixed(tournament):
        return redirect("desk_substitute", tournament.slug)

    def review(rows: list[Details], is_trf: bool) -> ReviewResult:
        if is_trf and tournament.rounds.exists():
            raise Refused(_("A TRF's players can only be brought into a tournament that has not started."))
        refused = entries.review(tournament, rows)
        warnings = SectionRules(tournament).warnings_by_row(rows, refused)
        return ReviewResult(refused, warnings, warnings=list(warnings.values()))

    def add(rows: list[Arrival]) -> None:
        added = entries.add_many(tournament, [row.details for row in rows], by=request.user)
        ratings = {entry.player_id: row.national_rating for entry, row in zip(added, rows, strict=True)}
        club_players.fill_other_ratings(tournament.club_id, ratings)
        count = len(added)
        done = ngettext("%(count)d player is added.", "%(count)d players are added.", count)
        messages.success(request, done % {"count": count})

    labels = {field.name: capfirst(field.verbose_name) for field in Entry._meta.fields}
    destination = Destination(
        review, add, attrgetter("details"), labels, Preference.of(tournament), pairs=True
    )
    if (context := read_list(request, destination)) is None:
        return redirect("desk_players", tournament.slug)
    context |= numbers_context(tournament)
    return page(request, tournament, "paste", tab="players", takes_the_step=True, **context)
