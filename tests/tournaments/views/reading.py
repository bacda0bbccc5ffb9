"""Reads a response as a visitor would."""

import html
import re

from django.urls import reverse


def at(route, tournament, *keys):
    return reverse(route, args=[tournament.slug, *keys])


def words(markup):
    markup = getattr(markup, "text", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def rows(response):
    body = response.text.partition("<tbody")[2].partition("</tbody>")[0]
    return [
        [words(cell) for cell in re.findall(r"<t[dh][ >].*?</t[dh]>", row, re.DOTALL)]
        for row in re.findall(r"<tr.*?</tr>", body, re.DOTALL)
    ]
