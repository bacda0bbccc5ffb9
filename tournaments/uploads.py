"""Turns an oversized upload away by its stated length, before anything reads it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from trf_io.decoding import MAX_UPLOAD_BYTES, MEGABYTE

_ROOM_FOR_THE_FORM = 16 * 1024


class UploadLimitMiddleware(MiddlewareMixin):
    """It stands before the CSRF check, which would read the whole body to find its token."""

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        is_upload = request.content_type == "multipart/form-data" and length.isdecimal()
        if is_upload and int(length) > MAX_UPLOAD_BYTES + _ROOM_FOR_THE_FORM:
            return render(request, "413.html", {"megabytes": MAX_UPLOAD_BYTES // MEGABYTE}, status=413)
        return None
