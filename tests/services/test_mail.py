"""Mail in the production set-up: PostgreSQL, Redis and a Celery worker."""

from tests.mailbox import Mailbox, link_in
from tests.site.programs import free_port


def test_a_round_that_a_worker_paired_is_mailed(site):
    port = free_port()
    with Mailbox() as mailbox:
        site.settings |= mailbox.site_settings(port)
        with site.up("redis", "web", "worker", "scheduler", port=port) as running:
            web = running["web"]
            organiser = site.organiser(web)
            [(entry_id,)] = site.rows("SELECT id FROM tournaments_entry WHERE tpn = 1")
            player = f"/t/{organiser.slug}/desk/registration/{entry_id}/"
            organiser.post(player, do="contact", email="one@example.org")
            organiser.post(player, do="renew")
            organiser.wait_for_draft(organiser.pair())
            assert organiser.published_boards() == organiser.expected_boards
            letter = mailbox.wait_for("one@example.org", "Round 1")
    assert "Board 1: you have White against Player 011." in letter
    assert link_in(letter).startswith(web.url)
