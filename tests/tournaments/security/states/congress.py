"""Congresses: empty, before round 1, with a section at each step of a round, waiting for the engine, and deleted."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.tournaments.building import enter, entry, open_round, pair_round, play_round, queue_round
from tests.tournaments.by_hand import Edit
from tests.tournaments.registering import open_form, register, registration_of
from tests.tournaments.security.awkward_site import FAR_OFF, KEPT, State
from tests.tournaments.security.crawling import FilledIn
from tests.tournaments.security.walking import AWKWARD
from tournaments.models import PairingJob, Registration, Role, Tournament, User
from tournaments.services.congress import groups, making, move_plans, moving, overview, tables
from tournaments.services.participants import attendance, check_in, entries, fixed_tables, start_list
from tournaments.services.people import invitations, members
from tournaments.services.play import draws
from tournaments.services.registration import admission, player_requests, registrations
from tournaments.services.saves import congress_saves
from tournaments.services.sections import held_with, sections_of
from tournaments.services.state import board_outcomes, boards

SWISS = {"planned_rounds": 3, "initial_colour": "w"}
ROUND_ROBIN = {"format": "round_robin"}
_HALL = r"/c/[^/]+/(|hall/|desk/(|results/|tables/|players/|prizes/))$"


def make_congress(owner, *sections, **shared):
    """Its sections. Each is given as its number of players and its settings."""
    club = Tournament.objects.earliest("pk").club
    named = [{"section_name": f"<zz> {n}", **values} for n, (_players, values) in enumerate(sections)]
    made = sections_of(making.create(club, "Турнир", named, {"chief_arbiter": KEPT} | shared, by=owner))
    for section, (players, _values) in zip(made, sections, strict=True):
        rows = [{"name": f"{AWKWARD} {section.pk} {n}", "rating": 2000 - n} for n in range(players)]
        if rows:
            entries.add_many(section, rows, by=owner)
    return made


def play_with(section, *outcomes):
    """Play a round with an outcome for each board, whatever its table."""
    for board, outcome in zip(boards.sheet(open_round(section)).boards, outcomes, strict=True):
        enter(section, board, outcome)
    section.refresh_from_db()


def add_events(_make_event, owner):
    (deleted,) = make_congress(owner, (0, SWISS))
    Tournament.objects.filter(pk=deleted.pk).update(deleted_at=timezone.now())
    return {
        "empty": State(make_congress(owner, (0, SWISS))[0], r"/c/[^/]+/(|hall/|desk/(|players/(groups/)?))$"),
        "unpaired": State(
            _before_round_one(owner),
            r"/t/[^/]+/(|register/|desk/(players|requests|settings|print|delete|history)/)$",
            r"/c/(?!.*/(fees|messages|clubs|prizes)/)",
        ),
        "under way": State(
            _under_way(owner),
            r"/t/[^/]+/(standings/|desk/(rounds|history)/|rounds/1/log/|players/\d+/place/)$",
            _HALL,
            (
                "/c/{congress}/desk/packs.pdf",
                "/c/{congress}/find/?q=zz",
                "/c/{congress}/hall/?show=names,standings,players",
                "/t/{event}/desk/print/poster/",
                "/t/{event}/desk/print/poster.pdf",
            ),
        ),
        "searching": State(_searching(owner), r"/c/[^/]+/desk/$"),
    }


def requests(ask, events):
    yield from _of_the_field(ask, events["unpaired"])
    yield from _of_the_club(ask, events["unpaired"].congress)

    event = events["under way"]
    desk = f"/c/{event.congress.slug}/desk"
    _draft, ready, playing, drawn = held_with(event)
    for page in ("", "results/", "prizes/"):
        yield ask("helper", f"{desk}/{page}")
    for section in (playing, ready):
        yield ask("owner", f"{desk}/players/{entry(section, 1).pk}/move/")
    yield ask("owner", f"{desk}/pair/", "post", {f"seen_{ready.pk}": "", f"round_{ready.pk}": 2})
    schedule = {f"seen_{drawn.pk}": overview.states(held_with(event))[3].version, f"round_{drawn.pk}": 1}
    yield ask("owner", f"{desk}/publish/", "post", schedule | {f"seen_{ready.pk}": ""})


def _of_the_field(ask, event):
    congress, (_open, minor, _masters) = event.congress, held_with(event)
    desk, first = f"/c/{congress.slug}/desk", entry(event, 1)
    started = {f"seen_{event.pk}": start_list.digest(event), f"choice_{event.pk}": "lot"}
    yield ask("owner", f"{desk}/start/", "post", started)
    for size in ("", "4"):
        pasted = "<zz> 1;1200\n<zz> 2;2100\n<zz> 3;2900\n<zz> 4;1300"
        yield ask("owner", f"{desk}/players/paste/", "post", {"text": pasted, "group_size": size})
    yield ask("owner", f"{desk}/players/groups/?size=4&section={minor.slug}")
    grouped = groups.entered_in([event])
    seen = groups.digest(grouped, groups.by_rating(grouped, 4))
    yield ask("owner", f"{desk}/players/groups/?size=4&section={event.slug}", "post", {"seen": seen})
    waiting = event.registrations.get(state__in=Registration.IN_LINE)
    for page in (f"players/{first.pk}/move/", f"waiting/{waiting.pk}/move/"):
        yield ask("owner", f"{desk}/{page}")
        yield ask("owner", f"{desk}/{page}", "post", FilledIn(to=minor.pk))
    for page in ("sections/", f"sections/{minor.slug}/edit/"):
        yield ask("owner", f"{desk}/{page}", "post", FilledIn(section_name="<zz>"))
    yield ask("owner", f"{desk}/players/{entry(minor, 1).pk}/move/")
    yield ask("owner", f"{desk}/check-in/?q=<zz>Никто")
    for present in ("1", ""):
        yield ask("owner", f"{desk}/check-in/{first.pk}/", "post", {"present": present}, True)
    yield ask("owner", f"/t/{minor.slug}/desk/players/add/", "post", {"name": KEPT, "rating": 2100}, True)
    yield ask("anonymous", f"/t/{minor.slug}/register/")
    yield ask("anonymous", f"/c/{congress.slug}/register/sections/?rating=2100", "get", None, True)


def _of_the_club(ask, congress):
    plain = Tournament.objects.filter(congress=None, club=congress.club).order_by("pk")
    ticked = "&".join(f"t={event.slug}" for event in plain[:2])
    for query in (ticked, f"into={congress.slug}", f"into={congress.slug}&{ticked}"):
        yield ask("owner", f"/clubs/{{club}}/gather/?{query}")
    named = FilledIn({"name": KEPT, f"{plain[0].slug}-section_name": "<zz>"})
    yield ask("owner", f"/clubs/{{club}}/gather/?t={plain[0].slug}", "post", named)
    new = FilledIn({"name": KEPT, "section1-section_name": "<zz>"})
    yield ask("owner", "/clubs/{club}/new-congress/", "post", new)
    yield ask("owner", f"/clubs/{{club}}/new-congress/?like={congress.slug}")
    file = SimpleUploadedFile("<zz>.save", congress_saves.save(congress))
    yield ask("owner", "/clubs/{club}/load/", "post", {"file": file})


def _before_round_one(owner):
    """One player is outside the limits, one is in two sections, one has moved, and one waits."""
    limits = {"max_rating": 1499, "min_age": 8, "max_age": 18, "only_sex": "w"}
    event, minor, _masters = sections = make_congress(
        owner,
        (4, SWISS | {"min_rating": 1600, "max_rating": 2400}),
        (1, SWISS | limits),
        (3, ROUND_ROBIN | {"min_rating": 1700, "max_rating": 2400}),
        check_in_required=True,
        start_date="2098-03-02",
    )
    open_form(event, "manual", registration_closes=FAR_OFF, capacity=9)
    admission.set_terms(minor, {"capacity": 2}, by=owner)
    register(event, f"Новый {KEPT}", rating=1800)
    for section in (event, minor):
        entries.add(section, {"name": f"Дважды {KEPT}", "fide_id": 900055, "rating": 1700}, by=owner)
    mover = entry(event, 4)
    seen = move_plans.plan(mover, minor, held_with(event)).digest
    moving.move(mover, minor, by=owner, seen=seen)
    for section in sections:
        section.refresh_from_db()
    for tpn in (1, 2):
        check_in.mark(entry(event, tpn), by=owner)
    attendance.book_bye(entry(event, 3), 1, "half_bye", by=owner)
    return event


def _under_way(owner):
    """A draft with a hand edit and a request, a round to pair, a round in play, and a schedule to publish."""
    draft, ready, playing, drawn = make_congress(owner, (5, SWISS), (4, SWISS), (4, SWISS), (3, ROUND_ROBIN))
    open_form(draft, registration_closes=FAR_OFF)
    play_round(draft)
    play_with(ready, board_outcomes.POSTPONED, board_outcomes.WHITE_BY_FORFEIT)
    play_with(playing, board_outcomes.POSTPONED, board_outcomes.DRAW)
    open_round(playing)
    draws.by_rating(drawn, by=owner)
    ranges = {draft.pk: (1, 2), ready.pk: (3, 3), playing.pk: (4, 9), drawn.pk: (10, 12)}
    tables.set_ranges(draft.congress, ranges, by=owner)
    for section in (draft, ready):
        section.refresh_from_db()
    fixed_tables.fix(entry(ready, 1), 11, by=owner)
    first = boards.sheet(pair_round(draft)).boards[0]
    Edit(draft, 2, {first.number: (first.black.tpn, first.white.tpn)}).save(KEPT, by=owner)
    player_requests.ask_for_bye(registrations.renew_link(registration_of(draft, 2)), 2, "half_bye")
    Tournament.objects.filter(pk=drawn.pk).update(first_table=9)  # an overlap, as undo can leave

    members.set_role(draft.club, User.objects.get(email="helper@example.org"), Role.RESULTS, draft)
    invitations.invite(draft.club, Role.RESULTS, draft, by=owner)
    return draft


def _searching(owner):
    """One section's search runs, and another's has failed."""
    running, failed = make_congress(
        owner, (2, SWISS | {"planned_rounds": 1}), (2, SWISS | {"planned_rounds": 1})
    )
    PairingJob.objects.filter(pk=queue_round(failed).pk).update(
        state="failed", failure=PairingJob.Failure.values[0], finished_at=timezone.now()
    )
    PairingJob.objects.filter(pk=queue_round(running).pk).update(
        state="running", lease_until=FAR_OFF, done=1, total=2
    )
    return running
