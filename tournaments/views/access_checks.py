"""Looks up a tournament or club and checks the visitor's role: 404 without a role, 403 with too low a one.

Finding a tournament also activates its time zone, for the rest of the request.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from tournaments.formats import Feature, require
from tournaments.models import Club, Congress, Role, Tournament, User
from tournaments.services import outbox
from tournaments.services.people import access
from tournaments.services.refusals import Refused
from tournaments.services.sections import sections_of

View = Callable[..., HttpResponse]


class MemberRequest(HttpRequest):
    """A request from someone who is logged in."""

    user: User
    htmx: HtmxDetails
    role: Role


def public_tournament(request: HttpRequest, slug: str) -> Tournament:
    tournament = get_object_or_404(Tournament.objects.select_related("club"), slug=slug)
    if not access.may_view(request.user, tournament):
        raise Http404
    timezone.activate(tournament.zone)
    return tournament


def public_sections(request: HttpRequest, slug: str) -> list[Tournament]:
    """The sections of the congress at this address. They share their visibility and their helpers."""
    _congress, sections = congress_at(slug)
    if not access.may_view(request.user, sections[0]):
        raise Http404
    return sections


def club_for(user: User, slug: str, need: Role = Role.ARBITER) -> Club:
    club = get_object_or_404(Club, slug=slug)
    _require_role(access.club_role(user, club), need)
    return club


def shareable_url(request: HttpRequest, path: str) -> str:
    """The absolute URL of a path, to show to this visitor. Not for e-mail, where the Host header cannot be trusted."""
    return outbox.site_address(path) if settings.SITE_URL else request.build_absolute_uri(path)


def desk_view(need: Role = Role.ARBITER, *, feature: Feature | None = None) -> Callable[[View], View]:
    """Decorate a desk view: check the role, pass the tournament in place of its slug, and show an uncaught Refused.

    A view of a `feature` is refused in a format that lacks it.
    """

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: MemberRequest, slug: str, **keys: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return _ask_to_log_in(request, reverse("desk", args=[slug]))
            if (found := access.tournament_with_role(request.user, slug)) is None:
                if not request.htmx:
                    raise Http404
                # An open page is asking. One message covers both causes, so that an outsider learns nothing.
                gone = _("This tournament has been deleted, or you no longer have a role in it.")
                return _plain_text(gone, status=404)
            tournament, role = found
            request.role = _require_role(role, need)
            timezone.activate(tournament.zone)
            try:
                if feature:
                    require(tournament, feature)
                return view(request, tournament, **keys)
            except Refused as refusal:
                return _show_refusal(request, refusal, reverse("desk", args=[slug]))

        return guarded

    return decorate


def congress_desk_view(need: Role = Role.ARBITER) -> Callable[[View], View]:
    """Like `desk_view`, for a congress. The view gets the congress and its sections in place of the slug."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: MemberRequest, slug: str, **keys: Any) -> HttpResponse:
            home = reverse("congress_desk", args=[slug])
            if not request.user.is_authenticated:
                return _ask_to_log_in(request, home)
            congress, sections = congress_at(slug)
            request.role = _require_role(access.role_of(request.user, sections[0]), need)
            try:
                return view(request, congress, sections, **keys)
            except Refused as refusal:
                return _show_refusal(request, refusal, home)

        return guarded

    return decorate


def congress_at(slug: str) -> tuple[Congress, list[Tournament]]:
    """The congress and its sections, with its time zone activated. It checks nobody's access."""
    congress = get_object_or_404(Congress.objects.select_related("club"), slug=slug)
    if not (sections := sections_of(congress)):
        raise Http404
    timezone.activate(sections[0].zone)
    return congress, sections


def _show_refusal(request: MemberRequest, refusal: Refused, home: str) -> HttpResponse:
    if request.htmx:
        return _plain_text(str(refusal), status=409)
    messages.error(request, str(refusal))
    return redirect(home)


def _require_role(role: Role | None, need: Role) -> Role:
    if role is None:
        raise Http404
    if role < need:
        raise PermissionDenied
    return role


def _ask_to_log_in(request: MemberRequest, home: str) -> HttpResponse:
    if request.htmx:
        # htmx would follow a redirect and swap the log-in page over what was typed.
        if request.method == "POST":
            return _plain_text(
                _("You have been logged out, so that was not saved. Log in again."), status=403
            )
        return _plain_text(_("You have been logged out. Log in again."), status=403)
    return redirect_to_login(request.get_full_path() if request.method == "GET" else home)


def _plain_text(message: str, status: int) -> HttpResponse:
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
