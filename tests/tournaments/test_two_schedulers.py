from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.test_races import at_once
from tournaments.jobs import backup_schedule
from tournaments.models import SiteJob, User


@pytest.mark.django_db(transaction=True)
def test_schedulers_that_find_a_backup_due_at_once_queue_one(owner, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    User.objects.update(date_joined=timezone.now() - timedelta(days=2))
    for _attempt in range(3):
        at_once(lambda _: backup_schedule.queue_if_due(), list(range(6)))
        assert SiteJob.objects.all().delete()[0] == 1
