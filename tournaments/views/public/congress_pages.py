"""A congress's public pages: its overview, and one “Find me” and one hall display for all its sections."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from tournaments.models import Tournament
from tournaments.services.registration import section_offers
from tournaments.services.state import tournament_cache
from tournaments.views.public import find_me, hall_and_embed
from tournaments.views.public.cached_views import cached_public_view, every_result, frame_of, no_result
from tournaments.views.tournament_lists import sections_with_progress


def congress_page(
    request: HttpRequest, sections: list[Tournament], template: str, /, **context: Any
) -> HttpResponse:
    """Render `public/TEMPLATE.html` in the congress's layout. Its `tournament` has the settings that all share."""
    frame = frame_of(request, sections[0]) | {
        "frame_key": None,  # it stands for one section only
        "layout": "public/congress/base.html",
        "sections": sections,
    }
    return render(request, f"public/{template}.html", frame | context)


@cached_public_view(no_result, of_congress=True)
def overview(request: HttpRequest, sections: list[Tournament]) -> HttpResponse:
    offers = section_offers.offers_of(sections)
    progress = sections_with_progress(sections)
    cards = [(each, progress.get(each.section.pk), tournament_cache.of(each.section)) for each in offers]
    return congress_page(
        request,
        sections,
        "congress/overview",
        tab="overview",
        cards=cards,
        window=section_offers.widest_window(offers),
    )


@cached_public_view(every_result, of_congress=True)
def find(request: HttpRequest, sections: list[Tournament]) -> HttpResponse:
    return congress_page(request, sections, "find", tab="find", **find_me.search_context(request, sections))


@cached_public_view(every_result, of_congress=True, in_event_language=True)
def hall(request: HttpRequest, sections: list[Tournament]) -> HttpResponse:
    """Each kind of table for all sections in turn, so that nobody waits for a board behind others' standings."""
    contexts = [
        frame_of(request, section)
        | hall_and_embed.hall_context(request, section, "names,pairings,standings")
        | {"section_name": section.section_name}
        for section in sections
    ]
    tables = [
        render_to_string("public/screen_part.html", context | {"part": part}, request)
        for turn in range(len(hall_and_embed.PARTS))
        for context in contexts
        for part in context["parts"][turn : turn + 1]
    ]
    seconds = contexts[0]["seconds"]
    return congress_page(request, sections, "congress/hall", tab="hall", tables=tables, seconds=seconds)
