"""Lists of tournaments, each with its number of players and its progress."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import chain
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    IntegerField,
    OuterRef,
    QuerySet,
    Subquery,
    TextChoices,
    Value,
    When,
)
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from tournaments import time_zones
from tournaments.models import Entry, RatingReport, Round, Tournament
from tournaments.services.name_search import Search, spellings_of
from tournaments.services.sized_cache import MEGABYTE, SizedCache
from tournaments.services.state.finished import finished
from tournaments.services.state.not_started import dates_if_unplayed, starts_later

SHOWN_PER_STAGE, PAGE_SIZE = 12, 30
# Room for some 20,000 tournaments.
_SEARCH_TEXTS: SizedCache[str] = SizedCache(16 * MEGABYTE)


class Stage(TextChoices):
    CURRENT = "current", pgettext_lazy("tournaments", "In progress")
    COMING = "coming", pgettext_lazy("tournaments", "Coming")
    FINISHED = "finished", pgettext_lazy("tournaments", "Finished")


@dataclass(frozen=True)
class Group:
    stage: Stage
    page: Page[int]
    tournaments: list[Tournament]


def with_progress(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    in_play = Round.objects.filter(tournament=OuterRef("pk"), state=Round.State.PUBLISHED)
    return tournaments.annotate(
        players=_count(Entry.objects.all()),
        rounds_published=_count(Round.objects.exclude(state=Round.State.DRAFT)),
        # In every format it is the first round that is not closed, or else the last that is published.
        current_round=Coalesce(
            Subquery(in_play.order_by("number").values("number")[:1]),
            "rounds_published",
            output_field=IntegerField(),
        ),
        is_finished=finished(),
        report_state=F("rating_report__state"),
        report_is_corrected=Exists(
            RatingReport.objects.filter(RatingReport.CORRECTED, tournament=OuterRef("pk"))
        ),
    )


def list_context(request: HttpRequest, tournaments: QuerySet[Tournament]) -> dict[str, Any]:
    """A list's context: the first few of each stage that match `?q=`, or one `?page=` of one `?stage=`.

    In every list a congress is one card, for which one of its sections stands.
    """
    typed = request.GET.get("q", "").strip()[:200]
    only = next((stage for stage in Stage if stage == request.GET.get("stage")), None)
    found = _by_stage(tournaments, Search(typed))
    size, number = (PAGE_SIZE, request.GET.get("page")) if only else (SHOWN_PER_STAGE, None)
    stages = [stage for stage in Stage if found[stage] and only in (None, stage)]
    pages = {stage: Paginator(found[stage], size).get_page(number) for stage in stages}
    shown = _for_cards(tournaments, [pk for page in pages.values() for pk in page], found)
    groups = [Group(stage, page, [shown[pk] for pk in page if pk in shown]) for stage, page in pages.items()]
    return {"groups": groups, "typed": typed, "only": only}


def first_by_stage(tournaments: QuerySet[Tournament], limit: int | None) -> list[Tournament]:
    """The first `limit` tournaments: those in progress, then those to come, then the finished ones."""
    found = _by_stage(tournaments, Search(""))
    ids = list(chain(*found.values()))[:limit]
    shown = _for_cards(Tournament.objects.select_related("club"), ids, found)
    return [shown[pk] for pk in ids if pk in shown]


def _for_cards(
    tournaments: QuerySet[Tournament], ids: list[int], by_stage: dict[str, list[int]]
) -> dict[int, Tournament]:
    """These tournaments by id, each with its progress and `is_coming`. For a section, those of its congress."""
    shown, coming = with_progress(tournaments).in_bulk(ids), set(by_stage[Stage.COMING])
    for pk, tournament in shown.items():
        vars(tournament)["is_coming"] = pk in coming
    if congresses := {each.congress_id: each for each in shown.values() if each.congress_id}:
        sections = with_progress(Tournament.objects.filter(congress__in=congresses)).select_related(
            "congress"
        )
        by_congress: dict[int | None, list[Any]] = defaultdict(list)
        for section in sections.order_by("section_position", "pk"):
            by_congress[section.congress_id].append(section)
        for congress_id, card in congresses.items():
            vars(card).update(
                sections=by_congress[congress_id],
                players=sum(section.players for section in by_congress[congress_id]),
                is_finished=all(section.is_finished for section in by_congress[congress_id]),
            )
    return shown


def sections_with_progress(sections: list[Tournament]) -> dict[int, Tournament]:
    """A congress's sections by id, each with its own progress and `is_coming`."""
    rows = with_progress(Tournament.objects.all()).annotate(unplayed=dates_if_unplayed())
    found: dict[int, Tournament] = dict(rows.in_bulk([section.pk for section in sections]))
    for section in found.values():
        values = vars(section)
        is_ahead = starts_later(values["unplayed"], section.start_date, section.time_zone)
        values["is_coming"] = is_ahead or not values["rounds_published"]
    return found


def _by_stage(tournaments: QuerySet[Tournament], search: Search) -> dict[str, list[int]]:
    """The ids that match the search, by stage. Matched in Python, since neither database folds accents.

    Of a congress there is one id. It is in progress unless all its sections are coming, or all are finished.
    """
    rounds = Round.objects.filter(tournament=OuterRef("pk"))
    stage = Case(
        When(finished(), then=Value(Stage.FINISHED.value)),
        When(Exists(rounds.exclude(state=Round.State.DRAFT)), then=Value(Stage.CURRENT.value)),
        default=Value(Stage.COMING.value),
    )
    newest_first = tournaments.order_by(F("start_date").desc(nulls_last=True), "-pk").annotate(
        stage=stage, unplayed=dates_if_unplayed()
    )
    columns = (
        ("name", "place", "federation", "club__name", "congress__name", "section_name") if search else ()
    )
    found: dict[str, list[int]] = {stage: [] for stage in Stage}
    upcoming: list[int] = []
    today_in = cache(lambda zone: timezone.localdate(timezone=time_zones.or_default(zone)))
    matches = []
    congress_stages: dict[int, str] = {}
    listed_congresses = set()
    for pk, congress, its_stage, unplayed, day, zone, *texts in newest_first.values_list(
        "pk", "congress", "stage", "unplayed", "start_date", "time_zone", *columns
    ):
        if its_stage == Stage.CURRENT and starts_later(unplayed, day, zone):
            its_stage = Stage.COMING.value
        if congress and congress_stages.setdefault(congress, its_stage) != its_stage:
            congress_stages[congress] = Stage.CURRENT.value
        if congress not in listed_congresses and (
            not search or search.finds_in(_search_text(day, *filter(None, texts)))
        ):
            matches.append((pk, congress, its_stage, day, zone))
            if congress:
                listed_congresses.add(congress)
    for pk, congress, own_stage, day, zone in matches:
        its_stage = congress_stages.get(congress, own_stage)
        is_upcoming = its_stage == Stage.COMING and day and day >= today_in(zone)
        (upcoming if is_upcoming else found[its_stage]).append(pk)
    found[Stage.COMING][:0] = reversed(
        upcoming
    )  # the soonest first, and those whose day has passed after them
    return found


def _search_text(day: date | None, *texts: str) -> str:
    if (text := _SEARCH_TEXTS.get(key := (day, *texts))) is None:
        text = spellings_of(*texts, str(day.year) if day else "")
        _SEARCH_TEXTS.put(key, text, 600 + 3 * len(text))
    return text


def _count(rows: QuerySet[Any]) -> Coalesce:
    own = rows.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    return Coalesce(Subquery(own.annotate(count=Count("pk")).values("count")), 0)
