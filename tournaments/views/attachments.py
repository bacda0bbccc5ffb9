"""A file for the browser to save."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(filename: str, content: bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)
