"""Django's request handler, with each request in a slot, and the two commonest answers given ahead of it.

Those are a poll that finds nothing new and a static file. Django's request, middleware and response would cost them
five times what the web server does.
"""

import re
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from burstein_site import static_memory
from burstein_site.busy_responses import busy_response
from tournaments.services import request_slots
from tournaments.views.public import fast_path

_EVENT_PATH = re.compile(r"/(?P<event>[tc]/[^/]+)/(?P<desk>desk/)?")  # of a tournament or congress


class Application(WSGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._static = static_memory.StaticMemory()

    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Any:
        if headers := fast_path.headers_if_nothing_new(environ):
            start_response("204 No Content", headers)
            return []
        if not static_memory.is_plain_request(environ):
            response = super().__call__(environ, start_response)
            # A list goes to the server in one step. Anything else needs the GIL again for each part, and to close it.
            return [_body_of(response)] if isinstance(response, HttpResponse) else response
        if (answer := self._static.get(environ)) is None:
            self._static.put(environ, answer := self._whole_answer(environ))
        status, headers, body = answer
        start_response(status, headers.copy())
        return [body]

    def _whole_answer(self, environ: dict[str, Any]) -> static_memory.Answer:
        head: list[Any] = []
        note: Any = lambda *status_and_headers: head.extend(status_and_headers)  # noqa: E731
        body = _body_of(super().__call__(environ | {"wsgi.file_wrapper": None}, note))
        return head[0], head[1], body

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        client = client_of(request)
        try:
            with request_slots.running(client):
                return super().get_response(request)
        except request_slots.Busy:
            return busy_response(request, client)

    def process_exception_by_middleware(self, exception: Exception, request: HttpRequest) -> HttpResponse:
        """Answer a view's Busy, which Django would take for a bug."""
        if isinstance(exception, request_slots.Busy):
            return busy_response(request, client_of(request))
        return super().process_exception_by_middleware(exception, request)


def _body_of(response: Any) -> bytes:
    with closing(response):
        return b"".join(response)


def client_of(request: HttpRequest) -> request_slots.Client:
    """Tell a desk from a visitor without a query. The view still checks the role."""
    path = _EVENT_PATH.match(request.path_info)
    is_desk = bool(path and path["desk"]) and settings.SESSION_COOKIE_NAME in request.COOKIES
    return request_slots.Client(
        event=path["event"] if path else "",
        is_desk=is_desk,
        is_poll="HTTP_BURSTEIN_EDITION" in request.META,
        is_write=request.method not in ("GET", "HEAD"),
        wants_file=request.path_info.startswith(settings.STATIC_URL),
    )
