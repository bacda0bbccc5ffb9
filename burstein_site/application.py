"""Django's request handler, with each request in a slot."""

import re

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from burstein_site.busy_responses import busy_response
from tournaments.services import request_slots

_EVENT_PATH = re.compile(r"/t/(?P<slug>[^/]+)/(?P<desk>desk/)?")


class Application(WSGIHandler):
    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        client = client_of(request)
        try:
            with request_slots.running(client):
                return super().get_response(request)
        except request_slots.Busy:
            return busy_response(request, is_poll=client.is_poll)

    def process_exception_by_middleware(self, exception: Exception, request: HttpRequest) -> HttpResponse:
        """Answer a view's Busy, which Django would take for a bug."""
        if isinstance(exception, request_slots.Busy):
            return busy_response(request, is_poll=client_of(request).is_poll)
        return super().process_exception_by_middleware(exception, request)


def client_of(request: HttpRequest) -> request_slots.Client:
    """Tell a desk from a visitor without a query. The view still checks the role."""
    path = _EVENT_PATH.match(request.path_info)
    is_desk = bool(path and path["desk"]) and settings.SESSION_COOKIE_NAME in request.COOKIES
    return request_slots.Client(
        event=path["slug"] if path else "",
        is_desk=is_desk,
        is_poll="HTTP_BURSTEIN_EDITION" in request.META,
        is_write=request.method not in ("GET", "HEAD"),
    )
