"""Every public page declares its language and offers the others. test_every_text.py reads their words."""

from django.urls import get_resolver

from tests.languages import sample_pages
from tournaments.models import Tournament

NO_PAGES = {
    "latest_round",
    "my_place",
    "standings_json",
    "pairings_json",
    "round_log_text",
    "round_input",
    "account_menu",
}


def public_routes(patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from public_routes(pattern.url_patterns)
        elif pattern.callback.__module__.startswith("tournaments.views.public."):
            yield pattern.name


def test_every_public_page_has_a_sample_that_offers_the_switch_and_says_who_translated_it(client, db):
    pages = sample_pages.build()
    missing = set(public_routes(get_resolver().url_patterns)) - NO_PAGES - {page.route for page in pages}
    assert missing == set(), "add it to sample_pages.py"
    Tournament.objects.update(language="ru")  # for the hall display
    for page in pages:
        response = client.get(page.path, follow=True, headers={"Accept-Language": "ru"})
        assert response.status_code == page.status, page
        assert '<html lang="ru"' in response.text, page
        assert 'href="?lang=en"' in response.text, page
        assert "Машинный перевод" in response.text, page
