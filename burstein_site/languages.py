"""Chooses the language of each response, and starts it in the site's time zone.

The first of these holds: `?lang=CODE`; what that chose earlier in this log-in; the account's language; what it chose
while nobody was logged in; Accept-Language. The switcher is therefore a row of plain links that are the same for
every visitor, so a cached page can include it. A link stores only a cookie: a GET writes nothing to the database.
"""

from collections.abc import Callable
from typing import NoReturn
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers
from django.utils.functional import SimpleLazyObject

from tournaments import languages
from tournaments.models import User
from tournaments.views import language_cookies

PARAMETER = "lang"


class LanguageMiddleware:
    """A view may activate its event's language or time zone. Both are put back here."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        chosen = vars(request)["language_in_address"] = _pop_language(request)
        language = chosen or _visitors_language(request)
        request.LANGUAGE_CODE = language
        with translation.override(language), timezone.override(None):
            response = (chosen and _redirect_with_previous_query(request, chosen)) or self.get_response(
                request
            )
            response.headers.setdefault("Content-Language", translation.get_language())
        patch_vary_headers(response, ("Accept-Language", "Cookie"))
        if chosen and _is_whole_page(request) and response.status_code < 500:
            language_cookies.remember(request, response, chosen, for_login=_user(request) is not None)
        return response


def in_language_of(request: HttpRequest) -> translation.override:
    """Activate the request's language, for an answer that is made outside `LanguageMiddleware` or before it ran."""
    return translation.override(
        vars(request).get("LANGUAGE_CODE") or translation.get_language_from_request(request)
    )


def _visitors_language(request: HttpRequest) -> str:
    """The language of a request that names none. A poll must cost only one query, so it goes by the cookies."""
    if "HTTP_BURSTEIN_EDITION" in request.META:
        return language_cookies.language_without_user(request)
    # The cookie needs no database, so an outage is explained in its language too.
    code = language_cookies.chosen_in_this_login(request)
    if not code and (user := _user(request)):
        code = user.language
    return code if code and languages.is_offered(code) else translation.get_language_from_request(request)


def _user(request: HttpRequest) -> User | None:
    """Who is logged in. If the database fails, the view gets that error, and need not wait for it a second time."""
    if settings.SESSION_COOKIE_NAME not in request.COOKIES:
        return None
    try:
        return request.user if request.user.is_authenticated else None
    except Error as error:

        def fail(failure: Error = error) -> NoReturn:
            raise failure

        vars(request)["user"] = SimpleLazyObject(fail)
        return None


def _pop_language(request: HttpRequest) -> str | None:
    """Remove `lang` from the query and return its code, so that views and their caches never see it."""
    name, _, code = request.META.get("QUERY_STRING", "").partition("=")
    if name == PARAMETER and languages.is_offered(code):  # fast path for polls: no parsing
        request.META["QUERY_STRING"], request.GET = "", QueryDict()
        return str(code)
    if PARAMETER not in request.GET:
        return None
    query = request.GET.copy()
    code = query.pop(PARAMETER)[-1].lower()
    request.META["QUERY_STRING"] = query.urlencode()
    request.GET = QueryDict(request.META["QUERY_STRING"])
    return code if languages.is_offered(code) else None


def _redirect_with_previous_query(request: HttpRequest, code: str) -> HttpResponse | None:
    """A redirect that restores the page's query (a round, a filter, a search) after a change of language.

    The switcher's link drops the query, but the referrer still has it.
    """
    if request.GET or request.method != "GET" or "HTTP_HX_REQUEST" in request.META:
        return None
    try:
        referrer = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return None
    query = QueryDict(referrer.query, mutable=True)
    query.pop(PARAMETER, None)
    if not query or (referrer.netloc, referrer.path) != (request.get_host(), request.path):
        return None
    query[PARAMETER] = code
    return HttpResponseRedirect(f"?{query.urlencode()}")


def _is_whole_page(request: HttpRequest) -> bool:
    """Whether the request is for a whole page.

    An embedded table or a poll passes `lang` too, but must not change the visitor's language cookie.
    """
    return (
        request.META.get("HTTP_SEC_FETCH_DEST", "document") == "document"
        and "HTTP_HX_REQUEST" not in request.META
    )
