"""Renders a tag whose arguments are all literal only once in each language."""

import re
from collections.abc import Callable

from django.template import Context, Node
from django.template.base import Parser, Token
from django.utils.translation import get_language

Tag = Callable[[Parser, Token], Node]

_LITERAL = r"""(?:"[^"]*"|'[^']*')"""
_CONSTANT_TAG = re.compile(rf"\w+ {_LITERAL}(?: context {_LITERAL})?")


class _ConstantNode(Node):
    def __init__(self, usual: Node) -> None:
        self._usual = usual
        self._by_language: dict[str, str] = {}

    def render(self, context: Context) -> str:
        # A literal is safe, so it is printed the same whether or not it is inside `{% autoescape off %}`.
        if (text := self._by_language.get(language := get_language())) is None:
            text = self._by_language[language] = self._usual.render(context)
        return text


def remembered(tag: Tag) -> Tag:
    """The same tag, which is worked out every time only if it has a variable, a filter or `as`."""

    def compile_tag(parser: Parser, token: Token) -> Node:
        node = tag(parser, token)
        return _ConstantNode(node) if _CONSTANT_TAG.fullmatch(token.contents) else node

    return compile_tag
