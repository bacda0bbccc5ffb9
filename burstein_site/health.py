"""/healthz: whether the site can reach what it depends on."""

import logging

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Anyone may ask, so the answer names the part that is down and only the log says why."""
    answers = {"database": _database_answers()}
    if settings.REDIS_URL:
        answers["broker"] = _broker_answers()
    states = {part: "ok" if answered else "down" for part, answered in answers.items()}
    return JsonResponse(states, status=200 if all(answers.values()) else 503)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return False
    return True


def _broker_answers() -> bool:
    # Imported here, since a site without a broker need not load it.
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2) as broker:
            broker.ping()
    except RedisError as error:
        logger.error("The broker does not answer: %s", error)
        return False
    return True
