"""One walk over the whole site with the events of `states/`, in the pseudo-language: every page, form, file and letter.

It takes many seconds, so it is made once, for the tests of escaping and those of translation.
"""

import re
import shutil
from functools import partial
from itertools import chain
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from django.contrib.messages import ERROR, get_messages
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import resolve

from tests import kept
from tests.languages.texts import TEMPLATES
from tests.tournaments.building import PASSWORD, build_event
from tests.tournaments.by_hand import Edit
from tests.tournaments.security.awkward_site import (
    KEPT,
    RATING_LIST,
    add_other_rows,
    fill_every_text_field,
)
from tests.tournaments.security.crawling import Request, crawl, watch_templates
from tests.tournaments.security.states import GROUPS
from tests.tournaments.security.walking import AWKWARD, Stop, Walker, stops
from tests.tournaments.views.test_routes import build_world, consent_query
from tournaments.exports.spreadsheets import TABLES
from tournaments.formats import format_of
from tournaments.jobs import mailer
from tournaments.models import (
    Application,
    HistoryEntry,
    Invitation,
    Membership,
    OutgoingMail,
    PasswordReset,
    RatingReport,
    Registration,
    SiteJob,
    Submission,
    Tournament,
    User,
)
from tournaments.services import outbox, saves, uploads
from tournaments.services.backups import folder
from tournaments.services.participants import check_in, entries
from tournaments.services.people import accounts, administration, clubs, passwords
from tournaments.services.registration import announcements, registrations
from tournaments.services.state import boards, tournament_cache
from tournaments.views import cpu_throttle
from tournaments.views.desk.printing import parts_of

NEW_ACCOUNT = {"name": KEPT, "email": "new@example.org", "password": PASSWORD}


class Answer(NamedTuple):
    """What a request got in the end, after any redirects."""

    request: Request
    status: int
    headers: dict
    body: bytes
    was_redirected: bool
    error: str
    messages: list  # of django.contrib.messages, shown on this page or left for the next
    summaries: list  # of the entries that it added to a history

    def __str__(self):
        request = self.request
        return f"{request.method.upper()} {request.stop.address[:100]} {request.button or request.mistake}"

    @property
    def route(self):
        return resolve(urlsplit(self.request.stop.address).path).route

    @property
    def was_accepted(self):
        """Whether a POST did what it asked, as opposed to being refused."""
        led_on = self.was_redirected or "HX-Redirect" in self.headers
        return bool(self.summaries) or (led_on and all(each.level < ERROR for each in self.messages))

    @property
    def kind(self):
        return self.get("Content-Type", "").partition(";")[0]

    def get(self, header, default=None):
        return self.headers.get(header, default)


class Walk(NamedTuple):
    answers: list
    outputs: list  # the answers to `every_output`
    letters: list
    marks: dict  # see `fill_every_text_field`
    rendered: set  # see `watch_templates`


_WALK = pytest.StashKey()


@pytest.fixture
def site_walk(request, db):
    """The walk, made for the first test that asks. Its site is gone by the next, which gets the same answers."""
    if _WALK not in request.session.stash:
        request.session.stash[_WALK] = request.getfixturevalue("new_site_walk")
    return request.session.stash[_WALK]


@pytest.fixture
def new_site_walk(pseudo_language, settings, tmp_path, mailoutbox, monkeypatch):
    tournament_cache.forget()
    settings.DATA_DIR = tmp_path
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
    monkeypatch.setattr("tournaments.sample_tournament.create", lambda club, by: club.tournaments.first())
    world, groups, marks = build_site(settings)
    states = [state for group in groups.values() for state in group.values()]

    outputs = [Request(stop) for stop in every_output(world, states)]
    pages = [*outputs, *every_state(world, states, outputs)]
    visit_in_english(pages, then=pseudo_language)
    rendered = watch_templates(monkeypatch)
    first = [*pages, *empty_posts(world), *special_requests(world), *requests_of_groups(world, groups)]
    walker = _HistoryWalker(headers={"Accept-Language": pseudo_language})
    answers = [_answer(request, response) for request, response in crawl(walker, first, KEPT)]

    User.objects.update(language=pseudo_language)
    send_every_letter()
    last = chain(from_scripts(world), on_another_site(world, settings, monkeypatch))
    answers += [_answer(request, request.send(walker)) for request in last]
    return Walk(answers, answers[: len(outputs)], list(mailoutbox), marks, rendered)


def build_site(settings):
    """The world of routes.txt with more events, each group's states by name, and the text fields' marks."""
    owner, outsider = (
        User.objects.create_user(f"{name}@example.org", PASSWORD, name="Ольга")
        for name in ("owner", "outsider")
    )
    club = clubs.create("Ладья", owner=owner)
    clubs.create("Пешка", owner=outsider)

    def make_event(players, **values):
        """The names are awkward before any round is paired, so the engine's input and its log hold them too."""
        named = [{"name": f"{AWKWARD} {n}", "rating": 2000 - n} for n in range(players)]
        values |= {"name": "Турнир", "place": AWKWARD, "chief_arbiter": AWKWARD}
        return build_event(club, owner, named, **values)

    _sessions, values = world = build_world(make_event, club, owner, outsider)
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://chess.example.org"
    groups = {group: group.add_events(make_event, owner) for group in GROUPS}
    add_other_rows(make_event, values["private"])
    shutil.copy(kept.FOLDER / "0.1.0/site.backup", folder.location() / values["backup"])
    marks = fill_every_text_field()
    # New e-mail addresses have ended the old links.
    query = consent_query(Registration.objects.get(pk=values["registration"]))
    values["consent_query"] = query.partition("&lang=")[0]
    values["reset_key"] = passwords.issue_link(User.objects.get(pk=values["user"])).split("/")[2]
    return world, groups, marks


def visit_in_english(pages, then):
    """Leave English in whatever is cached without regard to the language, and give the events another language."""
    walker = Walker(headers={"Accept-Language": "en"})
    in_events_language = [each for each in pages if re.search(r"/print/|/hall/|\.pdf", each.stop.address)]
    for request in in_events_language:
        request.send(walker)
    for model in (Tournament, Registration, Invitation):
        model._base_manager.update(language=then)
    tournament_cache.forget()
    for request in pages:
        if request not in in_events_language:
            request.send(walker)


class _HistoryWalker(Walker):
    """Notes what each request adds to a history, since no later page can show what was taken back."""

    def ask(self, stop, method="get", **more):
        self.latest = HistoryEntry.objects.latest("pk").pk if method == "post" else None
        return super().ask(stop, method, **more)

    def before_rollback(self, response):
        response.summaries = []
        if self.latest and not response.exc_info:
            response.summaries = [entry.summary for entry in HistoryEntry.objects.filter(pk__gt=self.latest)]


def _answer(request, response):
    """Without the response itself, which holds on to its templates' contexts."""
    return Answer(
        request,
        response.status_code,
        dict(response.headers),
        response.body,
        bool(response.redirect_chain),
        repr(response.exc_info[1]) if response.exc_info else "",
        list(get_messages(response.wsgi_request)),
        response.summaries,
    )


def varied(stop, old, new):
    return stop._replace(address=stop.address.replace(old, new))


def every_output(world, states):
    """What routes.txt says gives 200, apart from the private events, and then the `outputs` of each state."""
    private = tuple(f"/t/{world[1][name]}/" for name in ("private", "private_round_robin"))
    found = [stop for stop in _outputs(stops(world)) if not stop.address.startswith(private)]
    for state in states:
        found += _matching(state.outputs, _outputs(stops_of(state.event, world)))
        own = (world[0], values_of(state.event))
        found += [_request(own, "owner", address).stop for address in state.more_outputs]
    return {stop.address: stop for stop in found}.values()


def _outputs(stops):
    for stop in stops:
        if stop.statuses.get("GET") == 200:
            yield stop
        if stop.address.endswith("/entries.csv"):
            yield from (
                varied(stop, "entries.csv", f"{name}.{kind}") for name in TABLES for kind in ("csv", "xlsx")
            )
        if "/print/boards" in stop.address:
            event = Tournament.objects.get(slug=resolve(stop.address).kwargs["slug"])
            yield from (varied(stop, "boards", part) for part in parts_of(event))
        if "/report/trf26/" in stop.address:
            yield varied(stop, "trf26", "trf16")


def _matching(pattern, stops):
    return [stop for stop in stops if re.search(pattern, stop.address)]


def stops_of(event, world):
    """The rows of routes.txt, with this event in place of the world's. A format's own rows go by its name."""
    sessions, values = world
    own = values | values_of(event)
    own |= {event.format: event.slug, f"{event.format}_entry": own["entry"]}
    return stops((sessions, own))


def values_of(event):
    """The values for the addresses in routes.txt."""
    values = {"event": event.slug, "finished": event.slug}
    if first := event.entries.filter(tpn=1).first():
        values |= {"entry": first.pk, "player": first.player_id}
    if congress := event.congress:
        values |= {"congress": congress.slug, "private_congress": congress.slug, "section": event.slug}
    if round := event.rounds.first():
        values["board"] = boards.sheet(round).boards[0].id
    if job := event.jobs.last():
        values["job"] = job.pk
    if report := RatingReport.objects.filter(tournament=event).first():
        values["report"] = report.pk
    return values


def every_state(world, states, outputs):
    """The pages that are no output: those that redirect or refuse, and each state's at its current round."""
    found = {stop.address: stop for stop in stops(world) if stop.statuses.get("GET") in (302, 404)}
    for event, pattern, *_files in states:
        current = format_of(event).current_round(list(event.rounds.all()))
        for stop in _matching(pattern, stops_of(event, world)):
            if stop.statuses.get("GET") in (200, 302):
                at_current = varied(stop, "/rounds/1/", f"/rounds/{current.number if current else 1}/")
                found.setdefault(stop.address, at_current)
    opened = {output.stop.address for output in outputs}
    requests = [Request(stop) for address, stop in found.items() if address not in opened]
    return [request for request in requests if not request.is_for_a_file()]


def empty_posts(world):
    """To each route that has no page, and so may have no form on this site."""
    return [
        Request(stop, "post", mistake="empty") for stop in stops(world) if stop.statuses.get("GET") == 405
    ]


def _request(world, visitor, address, *more):
    sessions, values = world
    return Request(Stop(address.format(**values), {}, visitor, sessions[visitor]), *more)


def requests_of_groups(world, groups):
    ask = partial(_request, world)
    for group, states in groups.items():
        events = {name: Tournament.objects.get(pk=state.event.pk) for name, state in states.items()}
        yield from group.requests(ask, events)
        for event in events.values():
            if board := values_of(event).get("board"):
                yield ask("owner", f"/t/{event.slug}/desk/boards/{board}/correct/?result=loss:win&swap=no")


def special_requests(world):
    """What no link or form leads to as it stands: private links, uploads, and particular choices."""
    ask = partial(_request, world)
    for registration in Registration.objects.exclude(link=None):
        yield ask("anonymous", registrations.link_path(registration))
    for job in SiteJob.objects.filter(kind="restore"):
        yield ask("anonymous", f"/admin/backups/restores/{signing.dumps(job.pk, salt='restore')}/")
    for job in SiteJob.objects.all():
        yield ask("administrator", f"/admin/sitejobs/{job.pk}/")
    for name in ("Удалённый", "Прежний"):
        yield ask("owner", f"/clubs/{{club}}/personal-data/?q={name}")
    stale = {"plan": "half_bye", "seen": "withdrawn"}
    yield ask("owner", "/t/{event}/desk/players/{entry}/rounds/3/", "post", stale, True)
    yield ask("outsider", "/join/{invitation_key}/")
    yield ask("owner", "/join/{invitation_key}/")
    yield ask("anonymous", "/reset/spent/")
    yield ask("helper", "/t/{event}/desk/settings/")
    yield ask("staff", "/federation/zip/")
    yield ask("anonymous", "/t/{event}/standings/?rating_from=1")
    yield ask("staff", "/federation/?state=unsubmitted")
    yield ask("administrator", "/admin/users/{user}/reset-link/", "post")
    report = Submission.objects.first().trf.replace("=1+1", "Å   ").encode("cp1252")
    save = saves.save(Tournament.objects.get(slug=world[1]["finished"]))
    for visitor, address, content in (
        ("owner", "/clubs/{club}/import/", report),
        ("owner", "/clubs/{club}/load/", save),
        ("administrator", "/admin/tournaments/import/?club={club_id}", report),
        ("administrator", "/admin/ratinglists/load/", RATING_LIST),
    ):
        for each in (content, b"?"):
            file = SimpleUploadedFile("<zz>.trf", each)
            yield ask(visitor, address, "post", {"file": file})
    file = SimpleUploadedFile("<zz>.trf", report)
    yield ask("owner", "/clubs/{club}/import/", "post", {"file": file, "encoding": "utf-8"})
    long_list = "Имя;Рейтинг;Сила\n" + "".join(f"<zz> {n};1500;{1400 + n * 37 % 900}\n" for n in range(151))
    yield ask("owner", "/t/{event}/desk/players/paste/", "post", {"text": long_list + "<zz>;<zz>"})
    # Before the crawl finds the form that deletes the file, which is not taken back.
    for confirmed in ({}, {"confirmed": "on"}):
        yield ask("administrator", "/admin/backups/{backup}/restore/", "post", confirmed)
    yield ask("arbiter", "/clubs/{club}/leave/", "post")
    log_in = {"username": User.objects.earliest("pk").email, "password": PASSWORD}
    yield ask("anonymous", "/login/", "post", log_in)
    yield ask("owner", "/t/{event}/desk/players/{entry}/rounds/3/", "post", {"plan": "half_bye"}, True)
    yield ask("owner", "/t/{event}/desk/fixed-tables/", "post", {"entry": world[1]["entry"], "table": 2})


def from_scripts(world):
    """Posts that succeed only with what a script fills in, or after a change, which is made just before."""
    ask, values = partial(_request, world, "owner"), world[1]
    owner = User.objects.earliest("pk")
    event, finished = (Tournament.objects.get(slug=values[name]) for name in ("event", "finished"))
    yield ask("/t/{finished}/desk/report/", "post", {"seen": finished.revision})

    first = boards.sheet(event.rounds.get(number=2)).boards[0]
    edit = Edit(event, 2, {1: (first.black.tpn, first.white.tpn)})
    for more in ({}, {"reviewed": edit.review.digest}, {"reviewed": edit.review.digest, "reason": KEPT}):
        yield ask("/t/{event}/desk/rounds/2/by-hand/", "post", edit.posted | more, True)

    late = [entries.add(event, {"name": f"{KEPT} {n}", "club_name": KEPT}, by=owner).pk for n in range(3)]
    yield ask("/t/{event}/desk/forbidden/", "post", {"entries": late})
    yield ask("/t/{event}/desk/forbidden/club/", "post", {"club": KEPT})
    yield ask("/t/{event}/desk/byes/missed/", "post", {"entry": late[0], "round": 1, "kind": "half_bye"})
    entries.remove(event.entries.get(pk=late[2]), by=owner)
    yield ask(f"/t/{{event}}/desk/players/{late[2]}/put-back/", "post", {}, True)
    # By a name, since a number may also match the ids in other names.
    check_in.mark(entries.add(event, {"name": "Единственный <zz>"}, by=owner), by=owner, present=False)
    yield ask("/t/{event}/desk/check-in/", "post", {"q": "Единственный"}, True)
    section = Tournament.objects.get(slug=values["section"])
    entries.add(section, {"name": "Единственный <zz>"}, by=owner)
    yield ask("/c/{congress}/desk/check-in/", "post", {"q": "Единственный"}, True)
    (desk := Client()).force_login(owner)
    for address in (
        "/t/{event}/desk/players/paste/",
        "/clubs/{club}/players/paste/",
        "/c/{congress}/desk/players/paste/",
    ):
        pasted = {
            "text": f"Новичок{len(address)} <zz>;1500"
        }  # the crawl ticks "Leave out", and so adds nobody
        yield ask(
            address, "post", pasted | {"add": desk.post(address.format(**values), pasted).context["digest"]}
        )
    unpaired = Tournament.objects.filter(check_in_required=True).earliest("pk")
    yield ask(f"/t/{unpaired.slug}/desk/settings/lot/", "post")
    Tournament.objects.filter(pk=unpaired.pk).update(start_date="2026-04-18", end_date=None, round_dates=[])
    yield ask(f"/t/{unpaired.slug}/desk/settings/round-dates/", "post", {"pace": "weekly"})
    upload = uploads.store(SimpleUploadedFile("<zz>.csv", RATING_LIST))
    desk.force_login(User.objects.get(is_superuser=True))
    shown = desk.post("/admin/ratinglists/load/", {"upload": upload.pk}).context["shown"]
    confirmed = {"upload": upload.pk, "shown": shown, "read_as": "", "confirmed": ""}
    yield _request(world, "administrator", "/admin/ratinglists/load/", "post", confirmed)


def on_another_site(world, settings, monkeypatch):
    """Requests that each need the whole site in another state, which is set up just before."""
    ask = partial(_request, world)
    settings.SENDS_MAIL = False
    yield ask("anonymous", "/reset/")
    administration.change_settings({"sign_up": "closed"})
    yield ask("anonymous", "/signup/")
    settings.REDIS_URL = "memory://"  # the site expects workers, and none has a heartbeat
    yield ask("owner", "/t/{private}/desk/rounds/")
    yield ask("administrator", "/admin/backups/")
    User.objects.update(is_superuser=False)
    setup = f"/setup/{accounts.setup_token()}/"
    yield ask("anonymous", setup)
    yield ask("anonymous", setup, "post", NEW_ACCOUNT)
    monkeypatch.setattr(cpu_throttle, "BURST_SECONDS", -60)
    yield ask("owner", "/t/{event}/standings/")


def send_every_letter():
    Registration.objects.update(email="player@example.org", confirmed_email="player@example.org")
    Invitation.objects.update(email="guest@example.org")
    Application.objects.create(user=User.objects.first(), club_name=KEPT, is_refused=True)
    RatingReport.objects.update(state="accepted")
    rows = (Registration, Invitation, Application, Membership, PasswordReset, RatingReport, Tournament, User)
    for kind in mailer.COMPOSERS:
        outbox.post(kind, {pk for model in rows for pk in model.objects.values_list("pk", flat=True)})
    for event in Tournament.objects.exclude(announcements=[]):
        people = event.registrations.values_list("pk", flat=True)
        outbox.post(announcements.KIND, people, item=announcements.of(event)[0].id)
    while mailer.send_due():
        pass
    assert not OutgoingMail.objects.exists()


def page_templates():
    for path in sorted([*TEMPLATES.rglob("*.html"), *TEMPLATES.rglob("*.jinja")]):
        yield path.relative_to(TEMPLATES).as_posix(), path.read_text(encoding="utf-8")
