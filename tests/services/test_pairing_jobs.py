"""Pairing through a real web server, PostgreSQL, Redis and Celery worker."""

import json

JOBS = "SELECT state, attempts FROM tournaments_pairingjob ORDER BY id"
ROUNDS = "SELECT number, system, state FROM tournaments_round ORDER BY number"


def test_a_celery_worker_pairs_a_burstein_round(site):
    with site.redis(), site.web() as web:
        organiser = site.organiser(web, played=4)
        job_page = organiser.pair()
        with site.worker() as worker:
            organiser.wait_for_draft(job_page)
            worker.wait_for(r"Task tournaments\.pair\S+ succeeded")
        assert site.rows(JOBS)[-1] == ("done", 1)
        assert site.rows(ROUNDS)[3:] == [(4, "dutch", "closed"), (5, "burstein", "draft")]
        assert organiser.published_boards() == organiser.expected_boards


def test_simultaneous_clicks_on_pair_give_one_job_and_one_round(site):
    with site.redis(), site.web() as web, site.worker():
        organiser = site.organiser(web)
        for job_page in organiser.pair_many_times_at_once(8):
            organiser.wait_for_draft(job_page)
        organiser.pair()
        assert site.rows(JOBS) == [("done", 1)]
        assert site.rows(ROUNDS) == [(1, "dutch", "draft")]
        assert site.rows("SELECT count(*) FROM tournaments_record") == [(21,)]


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
