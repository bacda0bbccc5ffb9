"""The invitation's PDF, and the rounds as a calendar."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from tournaments.models import Tournament
from tournaments.services.people import access
from tournaments.services.storage import invitation_pdfs
from tournaments.views import cpu_throttle
from tournaments.views.attachments import attachment
from tournaments.views.public.cached_views import cached_public_view, no_result


@require_safe
def pdf(request: HttpRequest, slug: str) -> HttpResponse:
    """A download, and never a page of this site, since anyone who runs a tournament can upload one."""
    tournament = get_object_or_404(Tournament.objects.select_related("congress"), slug=slug)
    if not (tournament.invitation_pdf and access.may_view(request.user, tournament)):
        raise Http404
    tag = f'"{tournament.invitation_pdf}"'

    def download() -> HttpResponse:
        if (data := invitation_pdfs.data_of(tournament)) is None:
            raise Http404
        response = attachment(f"{(tournament.congress or tournament).slug}.pdf", data, "application/pdf")
        response["Content-Security-Policy"] = "default-src 'none'; frame-ancestors 'none'; sandbox"
        response["ETag"] = tag
        return response

    response = get_conditional_response(request, etag=tag) or cpu_throttle.run(request, download)
    is_private = tournament.visibility == Tournament.Visibility.PRIVATE
    response["Cache-Control"] = "private, no-store" if is_private else "private, no-cache"
    if tournament.visibility != Tournament.Visibility.PUBLIC:
        response["X-Robots-Tag"] = "noindex"
    return response


@cached_public_view(no_result)
def round_calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    from tournaments.exports import calendar  # here, so that no process loads its library at start-up

    content = calendar.rounds(tournament, request.build_absolute_uri(tournament.get_absolute_url()))
    return attachment(f"{tournament.slug}.ics", content, "text/calendar; charset=utf-8")
