"""A visitor over real HTTP, who keeps cookies and follows redirects."""

from copy import copy
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


class Page(NamedTuple):
    status: int
    path: str
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode(errors="replace")


class Visitor:
    def __init__(self, url):
        self.url = url
        self._cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))

    def get(self, path, headers=None):
        return self._send(Request(self.url + path, headers=headers or {}))

    def post(self, path, **fields):
        token = next(cookie.value for cookie in self._cookies if cookie.name == "csrftoken")
        return self._send(Request(self.url + path, urlencode(fields).encode(), {"X-CSRFToken": token}))

    def keep_cookie(self, name, value):
        """As if the site had set it, in the same way as the one that it did set."""
        cookie = copy(next(iter(self._cookies)))
        cookie.name, cookie.value = name, value
        self._cookies.set_cookie(cookie)

    def _send(self, request):
        try:
            response = self._opener.open(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return Page(response.status, urlsplit(response.url).path, response.headers, response.read())
