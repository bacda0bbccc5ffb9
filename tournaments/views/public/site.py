"""The front page, a club's page and the page about the program."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tournaments.models import Club, User
from tournaments.services import access
from tournaments.views.listing import page_of


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    page = page_of(request, access.listed_tournaments())
    is_set_up = bool(page) or User.objects.exists()
    own_club = None if page else access.clubs_of(request.user).first()
    return render(request, "public/front.html", {"page": page, "is_set_up": is_set_up, "club": own_club})


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Club, slug=slug)
    page = page_of(request, access.listed_tournaments().filter(club=found))
    return render(request, "public/club.html", {"club": found, "page": page})


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "public/about.html")
