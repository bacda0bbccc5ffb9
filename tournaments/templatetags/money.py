"""The built-in filter that words an amount, as in `{{ amount|money:tournament }}`."""

from django import template

from tournaments.services import money

register = template.Library()
register.filter("money", money.in_words)
