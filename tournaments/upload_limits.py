"""Turns an oversized upload away by its stated length, before anything reads it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from trf_io.decoding import MAX_UPLOAD_BYTES, MEGABYTE

_ROOM_FOR_THE_FORM = 16 * 1024

View = TypeVar("View", bound=Callable[..., Any])


def upload_limit(max_bytes: int) -> Callable[[View], View]:
    """For a view whose files have a limit of their own."""

    def mark(view: View) -> View:
        vars(view)["upload_limit"] = max_bytes
        return view

    return mark


class UploadLimitMiddleware(MiddlewareMixin):
    """It stands before the CSRF check, which would read the whole body to find its token."""

    def process_view(self, request: HttpRequest, view: Any, *_keys: Any) -> HttpResponse | None:
        limit = getattr(view, "upload_limit", MAX_UPLOAD_BYTES)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        is_upload = request.content_type == "multipart/form-data" and length.isdecimal()
        if is_upload and int(length) > limit + _ROOM_FOR_THE_FORM:
            return render(request, "413.html", {"megabytes": limit // MEGABYTE}, status=413)
        return None
