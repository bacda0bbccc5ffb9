"""ICU names the currencies, so the pseudo-language cannot show that they are translated."""

from django.utils import translation

from tournaments.services import money


def test_a_currency_is_named_in_the_readers_language():
    names = {}
    for language in ("en", "sv", "tr", "ru"):
        with translation.override(language):
            names[language] = money.currency_name("SEK").lower()
    assert (names["en"], names["sv"], names["ru"]) == ("swedish krona", "svensk krona", "шведская крона")
    assert "kronu" in names["tr"]
