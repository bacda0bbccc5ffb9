"""Mail in the production set-up: PostgreSQL, Redis and a Celery worker."""

from tests.mailbox import Mailbox, link_in
from tests.services.installation import COMPOSE, ON_LOOPBACK
from tests.site.programs import Server, free_port


def test_a_round_that_a_worker_paired_is_mailed(site):
    port = free_port()
    command = [(ON_LOOPBACK | {"8000": port}).get(word, word) for word in COMPOSE["web"]["command"]]
    with Mailbox() as mailbox, site.redis():
        site.settings |= mailbox.site_settings(port) | {"BURSTEIN_WEB_PROCESSES": 1}
        with Server(command, **site.settings) as web, site.worker():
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
