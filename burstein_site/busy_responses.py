"""The answer to a visitor for whom a web process has no room. It needs neither the database nor the middleware."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from burstein_site import request_log
from burstein_site.languages import in_language_of

RETRY_AFTER = 3


def busy_response(request: HttpRequest, *, is_poll: bool) -> HttpResponse:
    """Put off a poll. Anyone else gets a small page that loads itself again."""
    if is_poll:
        response = HttpResponse(status=204)
    else:
        with in_language_of(request):
            response = HttpResponse(render_to_string("busy.html", {"seconds": RETRY_AFTER}), status=503)
        request_log.skip_503_line(request)
    response["Retry-After"] = RETRY_AFTER
    add_never_cache_headers(response)
    return response
