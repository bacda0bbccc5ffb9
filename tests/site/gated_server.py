"""`burstein serve`, in which a visitor waits while the data folder has a file `gates/SLUG NAME`.

NAME is that of a public template, or `snapshot`.
"""

import os
import time
from pathlib import Path

from burstein_site import web_server
from burstein_site.cli import main

GATES = Path(os.environ["BURSTEIN_DATA"], "gates")
start_as_usual = web_server._start_web_process


def start_with_gates():
    application = start_as_usual()
    from tournaments.services import request_slots
    from tournaments.services.state import tournament_cache
    from tournaments.views import page_queues
    from tournaments.views.public import cached_views, page_cache

    def wait_at(name, tournament):
        gate = GATES / f"{tournament.slug} {name}"
        if gate.exists() and not request_slots.current_client().is_desk:
            print("Held at", gate.name, flush=True)
            while gate.exists():
                time.sleep(0.02)

    def render(request, template, context, usual=cached_views.render):
        wait_at(Path(template).stem, context["tournament"])
        return usual(request, template, context)

    def snapshots(tournament, *rows, usual=tournament_cache.for_standings_and_rating):
        wait_at("snapshot", tournament)
        return usual(tournament, *rows)

    cached_views.render, tournament_cache.for_standings_and_rating = render, snapshots
    request_slots.SECONDS_TO_WAIT = 600  # a slow machine changes nothing
    page_queues.LARGE_EVENT, page_cache.SECONDS_BEHIND = 200, 0
    return application


if __name__ == "__main__":
    web_server._start_web_process = start_with_gates
    main(["serve", "--port", "0"])
