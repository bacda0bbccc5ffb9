"""`{% kept value … %}…{% endkept %}` renders a part of a cached public page once, for as long as it holds.

The part may depend on the tournament, the route, the language and the values given, but on no result of the round in
play, and nothing else in the address. On any other page it is rendered every time.
"""

from django import template
from django.template.base import FilterExpression, Parser, Token

from tournaments import kept_html

register = template.Library()


class _KeptNode(template.Node):
    def __init__(self, nodelist: template.NodeList, values: list[FilterExpression]) -> None:
        self.nodelist, self._values = nodelist, values

    def render(self, context: template.Context) -> str:
        if (frame_key := context.get("frame_key")) is None:
            return self.nodelist.render(context)
        key = self, frame_key, *(value.resolve(context) for value in self._values)
        return kept_html.part(key, lambda: self.nodelist.render(context))


@register.tag
def kept(parser: Parser, token: Token) -> template.Node:
    nodelist = parser.parse(("endkept",))
    parser.delete_first_token()
    return _KeptNode(nodelist, [parser.compile_filter(each) for each in token.split_contents()[1:]])
