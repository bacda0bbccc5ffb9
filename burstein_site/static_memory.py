"""Repeats from memory what the site answered for a static file, since each new phone asks for a dozen of them."""

from typing import Any

from django.conf import settings

from tournaments.services.sized_cache import MEGABYTE, SizedCache

# A status line, headers and a body.
Answer = tuple[str, list[tuple[str, str]], bytes]

_CAPACITY = 8 * MEGABYTE
_BYTES_BESIDE_THE_BODY = 2048
_KEY_PARTS = ("PATH_INFO", "HTTP_HOST", "wsgi.url_scheme", "HTTP_X_FORWARDED_PROTO", "HTTP_ACCEPT_ENCODING")
_CONDITIONS = ("HTTP_RANGE", "HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE")


def is_plain_request(environ: dict[str, Any]) -> bool:
    """Whether this asks for the whole of a static file. While debugging, the files may change."""
    return (
        environ.get("PATH_INFO", "").startswith(settings.STATIC_URL)
        and environ["REQUEST_METHOD"] == "GET"
        and environ.keys().isdisjoint(_CONDITIONS)
        and not settings.DEBUG
    )


class StaticMemory:
    def __init__(self) -> None:
        self._answers: SizedCache[Answer] = SizedCache(_CAPACITY)

    def get(self, environ: dict[str, Any]) -> Answer | None:
        return self._answers.get(_key(environ))

    def put(self, environ: dict[str, Any], answer: Answer) -> None:
        status, _headers, body = answer
        if status.startswith("200"):
            key = _key(environ)
            self._answers.put(key, answer, len(body) + len(str(key)) + _BYTES_BESIDE_THE_BODY)


def _key(environ: dict[str, Any]) -> tuple[str | None, ...]:
    return tuple(map(environ.get, _KEY_PARTS))
