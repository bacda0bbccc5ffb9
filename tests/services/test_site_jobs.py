"""A site job through a real web server, PostgreSQL, Redis and the compose file's own worker for them."""

import subprocess

from tests.site.programs import BURSTEIN, environment, eventually

QUEUE_A_BACKUP = "from tournaments.jobs import site; site.queue('backup', by=None)"


def test_the_site_worker_makes_a_backup_and_takes_no_search(site):
    with site.redis(), site.web() as web:
        site.organiser(web).pair()
        command = [*BURSTEIN, "manage", "shell", "--no-imports", "-c", QUEUE_A_BACKUP]
        subprocess.run(command, env=environment(**site.settings), check=True)
        with site.worker("site-worker"):
            eventually(lambda: site.rows("SELECT state FROM tournaments_sitejob") == [("done",)])
            assert site.is_healthy("site-worker")
        assert site.rows("SELECT state FROM tournaments_pairingjob") == [("queued",)]
    assert len(list(site.settings["BURSTEIN_DATA"].glob("backups/*.backup"))) == 1
