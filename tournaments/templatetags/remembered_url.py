"""The built-in `url` tag, which remembers the addresses that were last asked for."""

from functools import lru_cache

from django.template import Context, Library, Node, defaulttags
from django.template.base import Parser, Token
from django.urls import get_script_prefix, reverse
from django.utils.html import escape

register = Library()


class _UrlNode(defaulttags.URLNode):
    def render(self, context: Context) -> str:
        if self.kwargs or self.asvar or not context.autoescape:
            return super().render(context)
        args = [str(arg.resolve(context)) for arg in self.args]
        return _escaped_address(get_script_prefix(), self.view_name.resolve(context), *args)


@register.tag
def url(parser: Parser, token: Token) -> Node:
    usual = defaulttags.url(parser, token)
    return _UrlNode(usual.view_name, usual.args, usual.kwargs, usual.asvar)


@lru_cache(maxsize=4096)  # under 2 MB
def _escaped_address(_script_prefix: str, route: str, *args: str) -> str:
    return escape(reverse(route, args=args))
