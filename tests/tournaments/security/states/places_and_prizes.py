"""A finished congress with a play-off, typed values, lots, an expulsion and prizes, and prizes before the end."""

from decimal import Decimal

from tests.tournaments.building import entry, play_round
from tests.tournaments.registering import registration_of
from tests.tournaments.security.awkward_site import KEPT, State, marked
from tests.tournaments.security.crawling import FilledIn
from tests.tournaments.security.states.congress import SWISS, make_congress, play_with
from tournaments.models.prize_fund import Prize
from tournaments.services.places import club_table_setting, expulsions, play_offs, typed_tiebreak
from tournaments.services.prizes import fund, overrules
from tournaments.services.registration import registrations
from tournaments.services.state.board_outcomes import DRAW, WHITE_WINS
from tournaments.services.tournament import settings, tiebreak_order

_PRINTED = ("prizes", "payout", "diplomas")
_OUTPUTS = (
    "/t/{event}/clubs/",
    *(
        f"/t/{{event}}/desk/print/{part}{end}"
        for part in (*_PRINTED, "standings", "clubs")
        for end in ("/", ".pdf")
    ),
    *(f"/c/{{congress}}/desk/prizes/{part}.pdf" for part in _PRINTED),
    "/t/{event}/desk/standings/clubs/table.csv",
    "/c/{congress}/desk/clubs/table.xlsx",
)


def add_fund(event, owner):
    """The places, a category with every limit, which nobody wins, and one that most can win."""
    trophy = marked("Prize.trophy")
    fund.add(event, [Prize(Decimal(100), trophy), Prize(Decimal(50))], {}, by=owner)
    limits = {"min_rating": 1000, "max_rating": 1500, "min_age": 8, "max_age": 18, "only_sex": "w"}
    limits |= {"club_name": marked("PrizeCategory.club_name"), "federation": "SWE", "unrated": "excluded"}
    fund.add(event, [Prize(trophy=trophy)], limits | {"combines": "trophies"}, by=owner)
    fund.add(
        event, [Prize(Decimal(20))], {"name": marked("PrizeCategory.name"), "max_rating": 1999}, by=owner
    )


def add_events(make_event, owner):
    return {
        "final": State(
            _finished(owner),
            r"/c/[^/]+/(desk/)?$|/t/[^/]+/(crosstable/|hall/|desk/(players|history|report|settings/tiebreaks)/)$",
            r"/(standings|prizes|fund|play-off|values|expulsions)/$|/desk/(standings/)?clubs/$",
            _OUTPUTS,
        ),
        "provisional": State(
            _provisional(make_event(players=4, rounds=2), owner), "/t/.*/(prizes|play-off)/$"
        ),
    }


def requests(ask, events):
    event = events["final"]
    desk, expelled = f"/t/{event.slug}/desk", event.entries.get(is_expelled=True)
    yield ask("owner", f"{desk}/standings/prizes/fund/?category=1")
    for tpn in (1, 2, 3):
        yield ask("owner", f"{desk}/standings/prizes/overrule/?category=1&entry={entry(event, tpn).pk}")
    for page, data in (
        ("prizes/fund/", FilledIn(prizes="5")),
        ("prizes/fund/", FilledIn(prizes="5 ж")),
        (f"prizes/overrule/?category=1&entry={entry(event, 2).pk}", FilledIn(amount="5", reason=KEPT)),
        ("values/", FilledIn(typed_tiebreak_name="<zz> 2")),
        ("clubs/", FilledIn(club_table_players="2")),
    ):
        yield ask("owner", f"{desk}/standings/{page}", "post", data)
    yield ask("owner", f"/c/{event.congress.slug}/desk/clubs/", "post", FilledIn(club_table_players="2"))
    yield ask("anonymous", f"/t/{event.slug}/players/{expelled.pk}/")
    yield ask("anonymous", f"/t/{event.slug}/clubs/?show=federations")
    playing = events["provisional"]
    yield ask("owner", f"/t/{playing.slug}/desk/players/expulsions/?entry={entry(playing, 1).pk}")


def _finished(owner):
    """Every game is drawn, so that all share the money and the later tie-breaks decide."""
    one_round = SWISS | {"planned_rounds": 1}
    event, other = make_congress(owner, (6, one_round), (2, one_round))
    play_with(other, DRAW)
    play_with(event, DRAW, DRAW, DRAW)
    settings.update(event, {"currency": "EUR"}, by=owner)
    tiebreak_order.choose(event, ["LOT"], replacing=event.tiebreaks, by=owner)
    other.refresh_from_db()
    for section in (event, other):
        add_fund(section, owner)
    registrations.renew_link(registration_of(event, 6))
    expulsions.expel(entry(event, 6), KEPT, by=owner)
    play_offs.set_order(event, Decimal("0.5"), {entry(event, 2).pk: "1", entry(event, 1).pk: "2"}, by=owner)
    typed_tiebreak.update(event, {typed_tiebreak.NAME: "<zz>", str(entry(event, 3).pk): "2.5"}, by=owner)
    club_table_setting.set_players(event, 1, by=owner)
    reason = marked("PrizeOverrule.reason")
    overrules.overrule(entry(event, 1), 1, amount=Decimal(5), trophy="<zz>", reason=reason, by=owner)
    overrules.overrule(entry(event, 3), 1, is_left_out=True, reason=reason, by=owner)
    return event


def _provisional(event, owner):
    settings.update(event, {"prize_sharing": "hort"}, by=owner)
    add_fund(event, owner)
    play_round(event, WHITE_WINS, WHITE_WINS)
    return event
