"""The answer to a visitor for whom a web process has no room. It needs neither the database nor the middleware."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from burstein_site import request_log
from burstein_site.content_security_policy import FRAMED
from tournaments import languages
from tournaments.services.request_slots import Client
from tournaments.views.language_cookies import language_without_user
from tournaments.views.public.polling import PUT_OFF_HEADER, SECONDS_PUT_OFF

RETRY_AFTER = 3


def busy_response(request: HttpRequest, client: Client) -> HttpResponse:
    """Put off a poll. Anyone else gets a small page that loads itself again."""
    if client.is_poll:
        response = HttpResponse(status=204)
    else:
        with translation.override(_language_of(request)):
            response = HttpResponse(render_to_string("busy.html", {"seconds": RETRY_AFTER}), status=503)
        # It may be in an embedded table's frame, and has no form.
        response["Content-Security-Policy"], vars(response)["xframe_options_exempt"] = FRAMED, True
        request_log.skip_503_line(request)
    is_first_delay = client.is_poll and PUT_OFF_HEADER not in request.headers
    response["Retry-After"] = SECONDS_PUT_OFF if is_first_delay else RETRY_AFTER
    add_never_cache_headers(response)
    return response


def _language_of(request: HttpRequest) -> str:
    chosen = vars(request).get("LANGUAGE_CODE") or request.GET.get("lang", "")
    return chosen if languages.is_offered(chosen) else language_without_user(request)
