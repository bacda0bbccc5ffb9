"""A page that reuses kept HTML equals one that is made from nothing."""

import pytest
from django.template import Context, Template
from django.urls import NoReverseMatch

from tests.tournaments.building import enter, entry, finish_round, open_round
from tests.tournaments.views.reading import at
from tournaments import row_templates
from tournaments.models import Club
from tournaments.services.participants import entries
from tournaments.services.state import board_outcomes, boards, tournament_cache
from tournaments.services.state.snapshots import snapshot
from tournaments.services.state.tournament_cache import TournamentCache
from tournaments.views.public.page_cache import PAGES


def test_after_each_change_the_pages_equal_fresh_ones(client, make_event):
    event = make_event(players=5, played=1)
    round = open_round(event)
    pages = [at(route, event, number) for route in ("round", "round_by_name") for number in (1, 2)]
    pages += [at("player", event, entry(event, tpn).pk) for tpn in (1, 2)]
    pages += [at(route, event) for route in ("standings", "crosstable")]

    def shown(page, language):
        PAGES.clear()
        return client.get(page, {"lang": language}).text

    def fresh(page, language):
        tournament_cache.forget()
        return shown(page, language)

    asked = [(page, language) for page in pages for language in ("en", "ru")]
    for change in (
        lambda: enter(event, boards.of_round(round)[0], board_outcomes.DRAW),
        lambda: entries.edit(entry(event, 1), {"name": "A </tr> & B"}, by=None),
        lambda: Club.objects.update(name="Renamed"),
        lambda: finish_round(round),
        lambda: open_round(event),
    ):
        before = [shown(*each) for each in asked]
        change()
        after = [shown(*each) for each in asked]
        assert before != after == [fresh(*each) for each in asked]


@pytest.mark.parametrize(("route", "rows"), [("round", 1), ("round_by_name", 2)])
def test_a_result_has_only_its_own_rows_rendered(client, make_event, monkeypatch, route, rows):
    event, rendered = make_event(players=7), []
    board = boards.of_round(open_round(event))[1]
    client.get(at(route, event, 1))

    def render(name, usual=row_templates.render, **values):
        rendered.append(html := usual(name, **values))
        return html

    monkeypatch.setattr(row_templates, "render", render)
    enter(event, board, board_outcomes.DRAW)
    client.get(at(route, event, 1))
    assert "".join(rendered).count("</tr>") == rows


@pytest.mark.parametrize("results", [8, 9])
def test_a_cache_catches_up_with_few_or_many_results(make_event, results):
    event = make_event(players=20)
    round = open_round(event)
    before = tournament_cache.of(event).sheet(round).boards
    for board in before[:results]:
        enter(event, board, board_outcomes.DRAW)
    after = tournament_cache.of(event).sheet(round).boards
    assert after == boards.sheet(round).boards and after[-1] is before[-1]


def test_a_cache_that_falls_behind_while_it_is_filled_has_a_whole_snapshot(make_event):
    event = make_event(players=4)
    cache = TournamentCache(event.pk)
    assert not cache._stored_entries.keys() ^ set(event.entries.values_list("pk", flat=True))
    entries.add_many(event, [{"name": "Late, Lars"}], by=None)
    round = open_round(event)
    assert cache.state.event == snapshot(event).event
    assert "Late, Lars" in {record.entry.name for record in cache.records(round).values()}


def test_the_url_tag_follows_its_variables():
    template = Template("{% url 'event' slug %}")
    assert [template.render(Context({"slug": slug})) for slug in "aba"] == ["/t/a/", "/t/b/", "/t/a/"]
    with pytest.raises(NoReverseMatch):
        template.render(Context({"slug": "no/slug"}))


def test_the_standings_rows_outlast_a_publication_but_not_another_address(client, make_event, monkeypatch):
    event, rendered, render = make_event(players=4, played=1), [], row_templates.render
    monkeypatch.setattr(
        row_templates, "render", lambda name, **values: rendered.append(name) or render(name, **values)
    )
    pages = [f"{at('embed', event)}?top=2", f"{at('standings', event)}?top=2", at("embed", event)]
    rows = [client.get(page).text.count('scope="row"') for page in pages]
    assert rows == [2, 4, 4]
    open_round(event)
    assert [client.get(page).text.count('scope="row"') for page in pages] == rows
    assert rendered.count("rows/standings.jinja") == len(pages)
