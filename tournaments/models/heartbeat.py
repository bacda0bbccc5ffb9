"""The sign of life of a worker or a scheduler, where every host can read it."""

from django.db import models


class Heartbeat(models.Model):
    class Service(models.TextChoices):
        WORKER = "worker"
        SITE_WORKER = "site-worker"
        SCHEDULER = "scheduler"

    id = models.UUIDField(primary_key=True)  # one for each running copy
    service = models.CharField(max_length=20, choices=Service)
    host = models.CharField(max_length=255)
    key_mark = models.CharField(max_length=16)  # tells a copy that has another secret key
    at = models.DateTimeField()  # by the database's clock, which all hosts share

    def __str__(self) -> str:
        return f"{self.service} on {self.host}"
