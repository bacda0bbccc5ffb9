from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "burstein_site"

    def ready(self) -> None:
        # Loaded here and not in __init__.py, so that the file commands start without Celery.
        if settings.REDIS_URL:
            import_module("burstein_site.celery")
