"""The WSGI application: `burstein_site.wsgi:application`."""

import os

import django
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase

from burstein_site import db_connections


class Application(WSGIHandler):
    def __init__(self) -> None:
        django.setup(set_prefix=False)
        super().__init__()

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        db_connections.close_with_thread()
        return super().get_response(request)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "burstein_site.settings")

application = Application()
