"""Middleware that brings rating reports up to date after each request that may have changed a tournament."""

import logging
from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponseBase

from tournaments.services.rating_reports import change_tracking
from tournaments.services.storage.writer import collect_marked_reports

logger = logging.getLogger(__name__)


class CompareReportsMiddleware:
    """After a successful POST, compares the tournaments that it changed with their submitted reports.

    It runs before the response is sent, so the next page shows a correction. The scheduler catches what it misses.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with collect_marked_reports() as changed:
            response = self.get_response(request)
        if changed and response.status_code < 400:
            try:
                change_tracking.compare_all_changed(changed)
            except Error as error:  # the request's own changes are saved, so it must still succeed
                logger.warning("Reports were not compared: %s", type(error).__name__)
        return response
