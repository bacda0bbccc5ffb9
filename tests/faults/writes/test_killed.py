"""SIGKILL, for the web server or the database, while a change is written and not yet committed."""

from concurrent.futures import ThreadPoolExecutor

from tests.faults.writes.desk import DRAW, Desk, kept_fields
from tests.site.programs import eventually
from tests.site.visitor import Visitor

NO_ROUND = {"rounds": [], "records": 0, "results": {}}
DRAFT = {"rounds": ["draft"], "records": 24, "results": {}}
PUBLISHED = {"rounds": ["published"], "records": 24, "results": {}}


def at_three_desks(send, boards):
    with ThreadPoolExecutor(3) as desks:
        return list(desks.map(send, boards))


def ends_whole(desk):
    """The desks send everything again, as if no answer had reached them."""
    assert len(desk.saved) == 6
    assert desk.stored()["results"] == desk.saved
    at_three_desks(desk.save, desk.boards)
    assert desk.stored() == {"rounds": ["closed"], "records": 24, "results": dict.fromkeys(desk.boards, DRAW)}


def is_paired_once(site, desk):
    eventually(lambda: site.rows("SELECT id FROM tournaments_pairingjob WHERE state <> 'done'") == [])
    assert desk.get(desk.path).path == f"{desk.path}rounds/1/"
    assert desk.stored() == DRAFT


def test_the_web_server_is_killed_amid_results_from_three_desks(site):
    desk = Desk(site, "playing")
    at_three_desks(desk.save, desk.boards[:6])
    with ThreadPoolExecutor() as browsers, site.stalling() as until_stuck:
        answers = browsers.submit(at_three_desks, desk.enter, desk.boards[6:9])
        until_stuck(1)
        site.kill_web()
    assert None in answers.result()
    site.start_web()
    ends_whole(desk)


def test_the_web_server_is_killed_while_it_publishes_a_round(site):
    desk = Desk(site, "draft")
    form = desk.publishing()
    with ThreadPoolExecutor() as browsers, site.stalling() as until_stuck:
        answer = browsers.submit(desk.publish, form)
        until_stuck(1)
        site.kill_web()
    assert answer.result() is None
    site.start_web()
    assert desk.stored() == DRAFT
    assert Visitor(site.url).get(f"/t/{desk.slug}/rounds/1/").status == 404
    assert desk.publish(form).status == 200
    assert desk.stored() == PUBLISHED


def test_the_embedded_server_is_killed_while_it_stores_a_round(embedded):
    desk = Desk(embedded, "checked")
    with embedded.stalling() as until_stuck:
        desk.pair()
        until_stuck(1)
        embedded.kill_web()
    assert desk.stored() == NO_ROUND
    embedded.let_leases_lapse()
    embedded.start_web()
    is_paired_once(embedded, desk)


def test_postgresql_is_killed_amid_results_a_publication_and_the_storing_of_a_round(production):
    site = production
    playing, publishing, pairing = (Desk(site, stage) for stage in ("playing", "draft", "checked"))
    at_three_desks(playing.save, playing.boards[:6])
    form = publishing.publishing()
    pairing.pair()
    with (
        ThreadPoolExecutor() as browsers,
        site.stalling() as until_stuck,
        site.running("worker", "scheduler"),
    ):
        until_stuck(1)
        results = browsers.submit(at_three_desks, playing.enter, playing.boards[6:9])
        publication = browsers.submit(publishing.publish, form)
        until_stuck(3)
        site.postgres.kill()
        try:
            assert {answer.status for answer in [*results.result(), publication.result()]} == {503}
            told = "cannot reach its database just now. That may not have been saved."
            assert told in publication.result().text
            assert any(told in answer.text for answer in results.result())
            page = Visitor(site.url).get("/")
            assert (page.status, page.headers["Retry-After"]) == (503, "5")
            assert "This page tries again by itself." in page.text
        finally:
            site.postgres.start()
        assert (pairing.stored(), publishing.stored()) == (NO_ROUND, DRAFT)
        site.let_leases_lapse()
        site.rows("DELETE FROM stall")

        ends_whole(playing)
        assert publishing.publish(kept_fields(publication.result())).status == 200
        assert publishing.stored() == PUBLISHED
        is_paired_once(site, pairing)
