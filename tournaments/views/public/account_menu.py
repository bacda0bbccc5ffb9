"""All that is personal on a tournament's public pages, which fetch it once if `visitor_cookie` is set."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.services.people import access


@require_safe
@never_cache
def account_menu(request: HttpRequest) -> HttpResponse:
    """The menu, the link to the desk of `?event=` and any messages. An unknown event is like one without a role."""
    slug = request.GET.get("event", "")
    user = request.user
    # Most visitors have no role anywhere, which is much quicker to ask.
    has_roles = user.is_authenticated and user.memberships.exists()
    has_desk = has_roles and access.tournaments_of(user).filter(slug=slug).exists()
    return render(request, "public/account_menu.html", {"slug": slug, "has_desk": has_desk})
