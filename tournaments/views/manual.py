"""`/help/`: the manual's contents and its pages. They need no log-in."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.manual import documents
from tournaments.manual.contents import GROUPS, PAGES
from tournaments.views.page_queues import queued


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    language = get_language()
    in_english = {name for name in PAGES if documents.language_of(name, language) != language}
    return render(request, "help/contents.html", {"groups": GROUPS.items(), "in_english": in_english})


@require_safe
@queued
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    context = {"page": PAGES[name], "document": documents.read(name, get_language())}
    return render(request, "help/page.html", context)
