"""The content security policy: scripts, styles and forms from the site alone, and nothing inline."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
_UNFRAMED, FRAMED = (f"{_POLICY}; frame-ancestors {allowed}" for allowed in ("'none'", "*"))


class ContentPolicyMiddleware(MiddlewareMixin):
    """Adds the policy's header. Other sites may frame only a view that is marked `xframe_options_exempt`."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_styled_inline = settings.DEBUG and response.status_code in (404, 500)  # Django's own pages
        if not is_styled_inline:
            may_be_framed = getattr(response, "xframe_options_exempt", False)
            response.headers.setdefault("Content-Security-Policy", FRAMED if may_be_framed else _UNFRAMED)
        return response
