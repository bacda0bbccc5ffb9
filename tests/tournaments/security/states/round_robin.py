"""Round robins: before the draw, drawn, in play and imported."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.building import enter, entry
from tests.tournaments.by_hand import Edit
from tests.tournaments.registering import open_form, register, registration_of
from tests.tournaments.round_robins import game, play, round_robin
from tests.tournaments.security.awkward_site import FAR_OFF, KEPT, State
from tournaments.exports import trf
from tournaments.services.imports import import_plan, importing
from tournaments.services.participants import attendance, entries, start_list
from tournaments.services.play import draws
from tournaments.services.registration import player_requests, registrations
from tournaments.services.state import board_outcomes
from tournaments.services.tournament import round_dates
from trf_io import read_trf

_PUBLIC = r"/t/[^/]+/(|schedule/|standings/|crosstable/|rounds/1/(names/)?|hall/|players/\d+/(place/)?)$"
_DESK = r"/desk/(rounds/(1/(by-hand/)?)?|square/|standings/(prizes/)?|players/|settings/(tiebreaks/)?)$"
_FILES = r"/desk/(print/|tables/(pairings|standings|crosstable)\.csv|report/trf26/)"


def add_events(make_event, owner):
    def unpublished(players):
        return make_event(players=players, format="round_robin", start_date="2026-03-02")

    in_play = _in_play(round_robin(make_event, 5, start_date="2026-03-02"), owner)
    return {
        "undrawn": State(_with_an_absentee(unpublished(3), owner), r"/desk/(draw|rounds|settings)/$"),
        "drawn": State(_drawn(unpublished(3), owner), r"/desk/(draw|players|players/substitute|requests)/$"),
        "outdated draw": State(_with_an_outdated_draw(unpublished(2), owner), "/desk/draw/$"),
        "in play": State(
            in_play, rf"{_PUBLIC}|{_DESK}|/desk/(history|report|requests|draw/take-back)/$", _FILES
        ),
        "imported": State(
            _imported(play(round_robin(make_event, 2, cycles=2), 2), owner),
            r"/t/[^/]+/(crosstable/|players/\d+/|desk/(rounds|report)/)$",
        ),
    }


def requests(ask, events):
    drawn, in_play = events["drawn"], events["in play"]
    desk = f"/t/{in_play.slug}/desk"
    for tpn in (1, 5):
        yield ask("owner", f"{desk}/players/{entry(in_play, tpn).pk}/withdrawal/")
    yield ask("anonymous", f"/t/{in_play.slug}/players/{entry(in_play, 5).pk}/")
    yield ask("owner", f"{desk}/players/add/", "post", {"name": KEPT}, True)
    # The first puts the schedule's faults right. The second adds some, and loses results.
    for round, boards in ((4, {1: (1, 4), 2: (2, 3)}), (1, {1: (2, 3), 2: (4, 1)})):
        edit = Edit(in_play, round, boards)
        yield ask("owner", f"{desk}/rounds/{round}/by-hand/", "post", edit.posted, True)

    for way in ("lot", "rating"):
        sent = {"way": way, "seen": start_list.digest(drawn)}
        yield ask("owner", f"/t/{drawn.slug}/desk/draw/", "post", sent)
    substitute = {"seen": start_list.digest(drawn), "number": entry(drawn, 1).pk, "name": f"Замена {KEPT}"}
    yield ask("owner", f"/t/{drawn.slug}/desk/players/substitute/", "post", substitute)
    file = SimpleUploadedFile("<zz>.trf", trf.export(events["imported"]).content)
    yield ask("owner", "/clubs/{club}/import/", "post", {"file": file})


def _with_an_absentee(event, owner):
    attendance.withdraw(entry(event, 3), by=owner)
    return event


def _drawn(event, owner):
    register(open_form(event, "manual", registration_closes=FAR_OFF), f"Запасной {KEPT}")
    draws.by_rating(event, by=owner)
    round_dates.fill(event, "weekly", by=owner)
    return event


def _with_an_outdated_draw(event, owner):
    draws.by_lot(event, by=owner)
    entries.add(event, {"name": f"Поздний {KEPT}"}, by=owner)
    return event


def _in_play(event, owner):
    """Number 5 has left after one game, a game is postponed, and a change by hand has left faults in round 4."""
    round_dates.fill(event, "weekly", by=owner)
    play(event, 1)
    enter(event, game(event, 1, 2), board_outcomes.POSTPONED)
    enter(event, game(event, 1, 3), board_outcomes.WHITE_WINS)
    attendance.withdraw(entry(event, 5), by=owner)
    Edit(event, 4, {1: (2, 3), 2: (1, 5)}).save(KEPT, by=owner)
    open_form(event, registration_closes=FAR_OFF)
    player_requests.withdraw(registrations.renew_link(registration_of(event, 2)))
    return event


def _imported(event, owner):
    return importing.create(
        event.club, import_plan.prepare(read_trf(trf.export(event).content), {}), by=owner
    )
