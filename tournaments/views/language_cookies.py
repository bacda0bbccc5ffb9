"""The cookies that remember a choice in the language switcher.

A choice by someone who is logged in has a cookie of its own, signed with the session's key. It therefore ends with
that log-in, and the next person at the computer gets their own language.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import get_language_from_request

from tournaments import languages
from tournaments.views import visitor_cookie

LOGIN_COOKIE = "login_language"


def remember(request: HttpRequest, response: HttpResponseBase, code: str, *, for_login: bool) -> None:
    options = {
        "max_age": settings.LANGUAGE_COOKIE_AGE,
        "secure": settings.SESSION_COOKIE_SECURE,
        "httponly": True,
        "samesite": "Lax",
    }
    if for_login:
        response.set_signed_cookie(LOGIN_COOKIE, code, salt=request.session.session_key or "", **options)
    else:
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, **options)  # type: ignore[arg-type]


def chosen_in_this_login(request: HttpRequest) -> str | None:
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return request.get_signed_cookie(LOGIN_COOKIE, default=None, salt=session_key)


def language_without_user(request: HttpRequest) -> str:
    """The visitor's language with no query: the account's is taken from its copy in `visitor_cookie`."""
    code = chosen_in_this_login(request) or visitor_cookie.account_language(request)
    return code if code and languages.is_offered(code) else get_language_from_request(request)


def forget_this_logins_choice(response: HttpResponseBase) -> None:
    response.delete_cookie(LOGIN_COOKIE, samesite="Lax")
