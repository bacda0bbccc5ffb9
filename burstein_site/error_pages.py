"""Error responses for requests that the database could not serve. Nothing here queries the database."""

import logging
import sys
import time
from collections.abc import Callable

from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import defaults

from burstein_site import db_connections, request_log
from burstein_site.languages import in_language_of
from burstein_site.outages import Outage, outage_of

logger = logging.getLogger(__name__)

# Seconds. Less than the desk's eight-second request timeout, so that the desk still receives the reason.
LOCK_WAIT = 6.0
# After one lock wait times out, the next probably would too. A short wait keeps desks that retry from tying up all the
# desks' request slots.
LOCK_WAIT_WHILE_BUSY = 0.2
BUSY_FOR = 10.0
SECONDS_BETWEEN_LOG_LINES = 10.0
RETRY_AFTER = 5


class OutageMiddleware:
    """Limits how long a request waits for a lock, and answers 503 if the database is down, busy or full."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self._busy_until = 0.0
        self._next_log_at = dict.fromkeys(Outage, 0.0)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        db_connections.set_request_timeouts(
            lock_wait=LOCK_WAIT_WHILE_BUSY if time.monotonic() < self._busy_until else LOCK_WAIT
        )
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if _is_unstorable(error):
            logger.warning("A request held a value that the database cannot: %s", type(error).__name__)
            return defaults.bad_request(request, error)
        if (outage := outage_of(error)) is None:
            return None
        now = time.monotonic()
        if outage is Outage.BUSY:
            self._busy_until = now + BUSY_FOR
        if now >= self._next_log_at[outage]:
            self._next_log_at[outage] = now + SECONDS_BETWEEN_LOG_LINES
            logger.error(
                "Requests fail, since the storage is %s: %s", outage.value, str(error).partition("\n")[0]
            )
        return _unavailable_response(request, outage)


def server_error(request: HttpRequest) -> HttpResponse:
    """The `handler500` view. It also handles failures outside a view, such as in saving a session or an upload."""
    outage = outage_of(sys.exception())
    with in_language_of(request):
        return _unavailable_response(request, outage) if outage else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The `handler400` view. Middleware can raise its error before the request's language is active."""
    with in_language_of(request):
        return defaults.bad_request(request, exception)


def _is_unstorable(error: Exception) -> bool:
    """Whether the database refused a NUL character or too large a number.

    Forms reject those, but a URL, a search or a list of ids can hold them.
    """
    if isinstance(error, DataError):
        return "NUL" in str(error) or getattr(error.__cause__, "sqlstate", None) == "22003"
    return isinstance(error, OverflowError) and "SQLite INTEGER" in str(error)


def _unavailable_response(request: HttpRequest, outage: Outage) -> HttpResponse:
    is_write = request.method == "POST"
    sentences = [str(outage.label)]
    is_unknown = outage is Outage.DOWN  # the connection may have broken during the commit
    # A script that retries by itself sends Burstein-Retries, and shows its own message about unsaved changes.
    if is_write and "Burstein-Retries" not in request.headers:
        sentences.append(_("That may not have been saved.") if is_unknown else _("That was not saved."))
    if outage is Outage.FULL:
        sentences.append(_("Tell the site’s administrator."))
    reason = " ".join(sentences)
    if "HX-Request" in request.headers:
        response = HttpResponse(reason, content_type="text/plain; charset=utf-8", status=503)
    else:
        context = {
            "reason": reason,
            "is_write": is_write,
            "fields": _fields_to_resend(request) if is_write else None,
        }
        response = HttpResponse(
            render_to_string("503.html", context | {"is_unknown": is_unknown}), status=503
        )
    response["Retry-After"] = RETRY_AFTER
    add_never_cache_headers(response)
    request_log.skip_503_line(request)
    return response


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, object]] | None:
    """The posted fields, with their CSRF token, to be sent again. None if the form had a file or a password."""
    if request.content_type != "application/x-www-form-urlencoded":
        return None
    if any("password" in name for name in request.POST):
        return None
    return [(name, value) for name, values in request.POST.lists() for value in values]
