"""What the Jinja templates print for a value."""

from decimal import Decimal

from django.utils import html
from django.utils.translation import gettext_lazy
from hypothesis import example, given
from hypothesis import strategies as st
from markupsafe import Markup, escape

from tournaments import row_templates

TEXTS = st.text("<>&'\"aå ", max_size=60)


@given(TEXTS | TEXTS.map(Markup) | TEXTS.map(html.escape) | TEXTS.map(gettext_lazy) | st.integers())
@example(True)
@example(None)
@example(Decimal("1.5"))
def test_a_value_is_printed_as_jinja_would_print_it(value):
    assert row_templates.environment().from_string("{{ value }}").render(value=value) == escape(value)


def test_markup_and_a_text_that_reads_the_same_are_kept_apart():
    template = row_templates.environment().from_string("{{ html }}{{ text }}{{ html }}")
    assert template.render(html=Markup("<b>"), text="<b>") == "<b>&lt;b&gt;<b>"
