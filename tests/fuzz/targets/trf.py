from dataclasses import replace
from datetime import date
from decimal import Decimal

from pairing import ForbiddenGroup, RoundRobin, System
from tests.fuzz.targets import choices_for
from tests.trf_io import events
from tournaments.formats import Feature, offers
from tournaments.models import MAX_ENTRIES, MAX_ROUNDS
from tournaments.services.imports import file_formats, import_plan, round_checks
from tournaments.services.refusals import Refused
from trf_io import Details, FileTooLarge, Header, Report, checklist, read_trf, write_trf
from trf_io._decoding import ENCODINGS

SOURCES = (
    "trf_io/_trf/*.py",
    "trf_io/_date_parsing.py",
    "trf_io/_decoding.py",
    "trf_io/_game_checks.py",
    "trf_io/_rating_checklist.py",
    "trf_io/_time_control/*.py",
    "tournaments/services/imports/file_formats.py",
    "tournaments/services/imports/import_plan.py",
)
REFUSAL = FileTooLarge
_RULES = (
    ("XXR 5", "XXC rank black1", "XXS W=3 D=1 PAB=1", "XXP 1 2", "XXA    1  1.0  0.5", "XXZ 4"),
    ("142 4", "152 W", "162  W 3.0    D 1.0", "240 H   2    3", "250       1.0   1   2    1    2"),
    ("142 4", "192 FIDE_BURSTEIN_BAKU", "260   1   3    1    2", "299 H         0.5", "212 PTS,BH,SB"),
    ("BBW  2.0", "BBD  1.0", "092 Round robin", "222 40/5400+30:1800+30", "172 SWE HBFN", "SWE    1 m"),
    ("122 40 moves in 1h30, then 30 min + 30 s", "192 FIDE_DUBOV", "042 3 Apr 26", "062 5"),
    ("142 4", "299          -1.5    1    1    3", "299 W         2.0    1", "299           0.5  999    2"),
    ("XXR 3", "### A remark", "###   that goes on", "### Event ended @ Round 1", "DAT x", "012 Again"),
    ("192 CUSTOM_ROUNDROBIN", "142 6", "212 PTS,BH,KS", "XXZ 4", "XXP 1 2", "### Withdrawn @ Player 2"),
)


def prepare():
    event = events.random_event(1, 5, 3, 5, outcomes=events.OUTCOMES + events.ODD_OUTCOMES * 3)
    first = replace(event.players[0], virtual_points=(Decimal(1),))
    event = replace(
        event, players=(first, *event.players[1:]), forbidden=(ForbiddenGroup(frozenset({1, 5})),)
    )
    header = Header(
        name="Open",
        city="Visby",
        federation="SWE",
        start_date=date(2026, 4, 1),
        end_date=date(2026, 4, 9),
        chief_arbiter="Ek, Eva",
        deputy_arbiters=("Berg, Bo",),
    )
    details = Details(
        title="GM", fide_rating=2500, fide_id=1700001, federation="SWE", sex="w", birth_date="1990-01-31"
    )
    report = Report(event, header, {1: details})
    old_style = (
        events.player_line(1, "2.0", "2 w 1", "0000 - +", name="Ёлкин, Борис", born="03.04.1990"),
        events.player_line(2, "0.5", "1 b 0", "0000 -  ", name="Åberg, Åsa", born="1975"),
    )
    double = events.round_robin(5, RoundRobin(2, withdrawn=frozenset({3})), paired=6)
    single = write_trf(Report(events.round_robin(4)))
    texts = [
        write_trf(Report(double)),
        write_trf(Report(events.round_robin(3, RoundRobin(3))), "trf16"),
        single.replace("192 BERGER_ROUNDROBIN", ""),
        write_trf(report),
        write_trf(report, "trf16"),
        events.trf("XXR 3", *old_style),
        *(events.trf(*events.HEADER, *events.ROUND_ONE, *rules) for rules in _RULES),
    ]
    return [text.encode() for text in texts]


def read(data):
    chosen = choices_for(data, encoding=list(ENCODINGS), rewrite_missing=[True])
    reading = read_trf(data, max_players=MAX_ENTRIES, max_rounds=MAX_ROUNDS, **chosen)
    "".join(map(str, checklist(reading))).encode()
    import_plan.facts_of(reading)
    if reading.errors:
        return
    again = read_trf(write_trf(reading.report, "trf16" if len(data) % 2 else "trf26").encode("ascii"))
    assert not again.errors, again.errors
    assert _games(again) == _games(reading)
    reading, _others = file_formats.read(data, **chosen)
    try:
        plan = import_plan.prepare(reading, {"system": reading.system or System.DUTCH})
    except Refused:
        return
    plan.rows()
    checks = round_checks.check_all(plan.event, 0.1 * (not plan.errors))
    assert len(checks) == plan.event.rounds_paired * offers(plan.tournament, Feature.SEARCH)


def _games(reading):
    event = reading.report.event
    return event.scoring, {p.tpn: (p.history(event.rounds_paired), _bonuses(p, event)) for p in event.players}


def _bonuses(player, event):
    return [(number, points) for number, points in player.bonus_points if (number or 0) <= event.rounds]


def vary(data, chance, change):
    return change(data)
