"""Pairing through a real web server, PostgreSQL, Redis and Celery worker."""

import json

JOBS = "SELECT state, attempts FROM tournaments_pairingjob ORDER BY id"
ROUNDS = "SELECT number, system, state FROM tournaments_round ORDER BY number"


def test_simultaneous_clicks_wait_for_the_first_worker_and_give_one_burstein_round(site):
    with site.redis(), site.web() as web:
        organiser = site.organiser(web, played=4)  # before there is a worker to take its earlier rounds
        job_pages = organiser.pair_many_times_at_once(8)
        assert site.rows(JOBS)[4:] == [("queued", 0)]
        assert "No worker is taking" in organiser.get(job_pages[0]).text
        with site.worker() as worker:
            for job_page in job_pages:
                organiser.wait_for_draft(job_page)
            organiser.pair()
            worker.wait_for(r"Task tournaments\.pair\S+ succeeded")
        assert site.rows(JOBS) == [("done", 1)] * 5
        assert site.rows(ROUNDS)[3:] == [(4, "dutch", "closed"), (5, "burstein", "draft")]
        assert site.rows("SELECT count(*) FROM tournaments_record WHERE round_number = 5") == [(21,)]
        assert organiser.published_boards() == organiser.expected_boards


def test_a_round_asked_for_while_redis_is_down_is_paired_when_it_returns(site):
    with site.web() as web:
        organiser = site.organiser(web)
        health = organiser.get("/healthz?only=broker")
        assert (health.status, json.loads(health.text)) == (503, {"broker": "down"})
        job_page = organiser.pair()
        assert site.rows(JOBS) == [("queued", 0)]
        with site.up("redis", "worker", "scheduler"):
            organiser.wait_for_draft(job_page)
            assert organiser.get("/healthz?only=broker").status == 200
