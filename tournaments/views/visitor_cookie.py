"""The cookie that stands in for the user on a tournament's public pages, which are made without reading one.

A browser has it while someone is logged in or a message is waiting, and its pages then fetch the account menu. Its
value is the account's language. It proves nothing, so scripts may read it and it is not signed.
"""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error
from django.http import HttpRequest, HttpResponseBase

NAME = "visitor"
NO_LANGUAGE = "1"


def account_language(request: HttpRequest) -> str | None:
    """The cookie's value, which may be anything, if someone seems to be logged in."""
    return request.COOKIES.get(NAME) if settings.SESSION_COOKIE_NAME in request.COOKIES else None


def is_missing(request: HttpRequest) -> bool:
    return NAME not in request.COOKIES and (
        settings.SESSION_COOKIE_NAME in request.COOKIES or CookieStorage.cookie_name in request.COOKIES
    )


class VisitorCookieMiddleware:
    """Corrects the cookie after any request, so that no view that logs in or out need know of it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        is_script_without_user = "HTTP_HX_REQUEST" in request.META and not request.session.accessed
        if response.status_code < 500 and not is_script_without_user:
            with suppress(Error):  # the next request corrects it
                _correct(request, response)
        return response


def _correct(request: HttpRequest, response: HttpResponseBase) -> None:
    value: str | None
    if request.user.is_authenticated:
        value = request.user.language or NO_LANGUAGE
    else:
        value = NO_LANGUAGE if _is_message_waiting(request, response) else None
    if value == request.COOKIES.get(NAME):
        return
    if value:
        age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
        response.set_cookie(NAME, value, age, secure=secure, samesite="Lax")
    else:
        response.delete_cookie(NAME, samesite="Lax")


def _is_message_waiting(request: HttpRequest, response: HttpResponseBase) -> bool:
    if (changed := response.cookies.get(CookieStorage.cookie_name)) is not None:
        return bool(changed.value)
    return CookieStorage.cookie_name in request.COOKIES
