"""The answer to a visitor for whom a web process has no room. It needs neither the database nor the middleware."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from burstein_site import request_log
from burstein_site.languages import in_language_of
from tournaments.services.request_slots import Client
from tournaments.views.public.polling import SECONDS_PUT_OFF

RETRY_AFTER = 3


def busy_response(request: HttpRequest, client: Client) -> HttpResponse:
    """Put off a poll. Anyone else gets a small page that loads itself again."""
    if "HTTP_BURSTEIN_EDITION" in request.META:
        response = HttpResponse(status=204)
    else:
        with in_language_of(request):
            response = HttpResponse(render_to_string("busy.html", {"seconds": RETRY_AFTER}), status=503)
        request_log.skip_503_line(request)
    response["Retry-After"] = SECONDS_PUT_OFF if client.is_poll else RETRY_AFTER
    add_never_cache_headers(response)
    return response
