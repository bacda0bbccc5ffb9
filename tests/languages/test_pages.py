"""Every public page declares its language and offers the others. test_every_text.py reads their words."""

from django.urls import get_resolver, reverse

from tests.languages import sample_pages
from tests.tournaments.congresses import OPEN, build_congress
from tests.tournaments.registering import open_form, register
from tournaments.models import Club, Tournament
from tournaments.services.registration import mail_consent

NO_PAGES = {
    "latest_round",
    "my_place",
    "standings_json",
    "pairings_json",
    "round_log_text",
    "round_input",
    "account_menu",
    "congress_section_choice",
    "invitation_pdf",
    "round_calendar",
}


def public_routes(patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from public_routes(pattern.url_patterns)
        elif pattern.callback.__module__.startswith("tournaments.views.public."):
            yield pattern.name


def congress_pages():
    congress, [section] = build_congress(Club.objects.get(), None, [OPEN], [2])
    entrant = register(open_form(section), "Ek, Eva", "eva@example.org")
    routes = ("congress", "congress_register", "congress_find", "congress_hall")
    paths = {route: reverse(route, args=[congress.slug]) for route in routes}
    paths["prizes"] = reverse("prizes", args=[section.slug])
    paths["mail_consent"] = mail_consent.link(entrant, "ru")
    return [sample_pages.Page(route, path, ()) for route, path in paths.items()]


def test_every_public_page_has_a_sample_that_offers_the_switch_and_says_who_translated_it(client, db):
    pages = [*sample_pages.build(), *congress_pages()]
    missing = set(public_routes(get_resolver().url_patterns)) - NO_PAGES - {page.route for page in pages}
    assert missing == set(), "add it to sample_pages.py"
    Tournament.objects.update(language="ru")  # for the hall display
    for page in pages:
        response = client.get(page.path, follow=True, headers={"Accept-Language": "ru"})
        assert response.status_code == page.status, page
        assert '<html lang="ru"' in response.text, page
        assert 'href="?lang=en"' in response.text, page
        assert "Машинный перевод" in response.text, page
