"""Lists of tournaments, each with its size and how far it has come."""

from __future__ import annotations

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from tournaments.models import Entry, Round, Tournament

PAGE_SIZE = 30


def with_progress(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return tournaments.annotate(
        players=_count(Entry.objects.all()),
        rounds_published=_count(Round.objects.exclude(state=Round.State.DRAFT)),
        rounds_closed=_count(Round.objects.filter(state=Round.State.CLOSED)),
    )


def page_of(request: HttpRequest, tournaments: QuerySet[Tournament]) -> Page[Tournament]:
    return Paginator(with_progress(tournaments), PAGE_SIZE).get_page(request.GET.get("page"))


def _count(rows: QuerySet[Any]) -> Coalesce:
    own = rows.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    return Coalesce(Subquery(own.annotate(count=Count("pk")).values("count")), 0)
