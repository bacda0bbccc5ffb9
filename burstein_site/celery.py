"""The Celery application: `celery --app burstein_site.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "burstein_site.settings")

app = Celery("burstein")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["tournaments.jobs"])
# The current application is per thread; the default one is what request threads see.
app.set_default()
