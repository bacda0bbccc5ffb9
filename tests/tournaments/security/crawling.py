"""Opens pages, follows their links and sends their forms, and notes which lines of templates that renders."""

import json
import re
import sys
from collections import defaultdict, deque
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.template.base import Node, VariableNode
from django.templatetags.i18n import BlockTranslateNode
from django.urls import Resolver404, resolve
from jinja2 import FunctionLoader

from tests.tournaments.building import PASSWORD
from tests.tournaments.security.walking import Page, Stop
from tournaments import row_templates
from tournaments.views.public.my_entry import COOKIE as KEY_COOKIE

FILES = re.compile(r"\.(pdf|csv|xlsx|json|trf|txt|js)$|/(trf\d*|zip|save|export)/$")
# What is put into all the fields of a form that a person can see, to have it refused.
MISTAKES = {"empty": "", "wrong": "ж" * 300}
# What tells apart fields and buttons of one kind: a row's id or digest, or an order of tie-breaks.
_PARTICULARS = re.compile(r"[0-9a-f]{12}|\d+|:.*|(?<=^order=).*")
_USUAL = {"checkbox": "on", "email": "new@example.org", "password": PASSWORD}  # by the type of an empty field


class FilledIn(dict):
    """Data for the form at a request's address that has these fields. The others keep what the page shows."""

    def added_to(self, page):
        buttons = {attributes.get("name") for tag, attributes in page.tags if tag == "button"}
        shown = next((form.values for form in page.forms if self.keys() <= form.values.keys()), {})
        return {name: value for name, value in shown.items() if name not in buttons} | self


class Request(NamedTuple):
    stop: Stop  # who asks, and where
    method: str = "get"
    data: dict | None = None
    is_htmx: bool = False
    button: str = ""
    mistake: str = ""  # how its form was filled in wrongly: a key of MISTAKES

    def is_for_a_file(self):
        return bool(FILES.search(urlsplit(self.stop.address).path))

    def features(self):
        """Its route with each of its parameters and its button. A request with no new one is not sent."""
        address = urlsplit(self.stop.address)
        try:
            route = resolve(address.path).route
        except Resolver404:
            return set()
        query = dict(parse_qsl(address.query)) if self.method == "get" else ()
        names = ["", self.button, *query, *(self.data or ())]
        way = (route, self.method, self.is_htmx, self.mistake)
        return {(*way, _PARTICULARS.sub("", name)) for name in names}

    def send(self, walker):
        headers = {"HX-Request": "true"} if self.is_htmx else {}
        data = self.data
        if isinstance(data, FilledIn):
            data = data.added_to(Page(walker.ask(self.stop)))
        return walker.ask(self.stop, self.method, data=data, headers=headers, follow=True)


def crawl(walker, first, typed):
    """Each request with its response: all of `first`, then whatever new the pages lead to."""
    waiting, known = deque(first), set().union(*(request.features() for request in first))
    while waiting:
        request = waiting.popleft()
        response = request.send(walker)
        yield request, response
        if response.get("Content-Type", "").startswith("text/html"):
            kept = [(name, each.value) for name, each in walker.client.cookies.items() if name == KEY_COOKIE]
            here = request.stop._replace(address=response.wsgi_request.get_full_path(), cookies=tuple(kept))
            for found in _Controls(here, response.text, typed).requests:
                if not found.features() <= known:
                    known |= found.features()
                    waiting.append(found)


@dataclass
class _Form:
    attributes: dict = field(default_factory=dict)
    values: dict = field(default_factory=dict)
    visible: set = field(default_factory=set)  # the names of the fields that a person fills in
    buttons: list = field(default_factory=list)  # the attributes of each


class _Controls(HTMLParser):
    """The requests that a page's links and buttons make, with `typed` in its fields for names and notes.

    Each form is also sent with each of MISTAKES. The language switcher is left alone.
    """

    def __init__(self, stop, html, typed):
        super().__init__()
        self.stop, self.typed, self.requests = stop, typed, []
        self.forms, self.form, self.select = defaultdict(_Form), _Form(), None
        self.feed(html)
        for form in self.forms.values():
            self.submit(form)

    def add(self, attributes, data=None, button="", mistake=""):
        names = ("formaction", "hx-post", "hx-get", "action", "href")
        address = urljoin(self.stop.address, next(filter(None, map(attributes.get, names)), ""))
        if attributes.get("method") == "dialog" or "hreflang" in attributes:
            return
        if address.startswith("/") and not FILES.search(urlsplit(address).path):
            method = "post" if "hx-post" in attributes else attributes.get("method", "get")
            is_htmx = "hx-post" in attributes or "hx-get" in attributes
            stop = self.stop._replace(address=address.partition("#")[0])
            self.requests.append(Request(stop, method, data, is_htmx, button, mistake))

    def submit(self, form):
        sends_itself = form.visible or {"hx-post", "hx-get"} & form.attributes.keys()
        for number, button in enumerate(form.buttons or [{}] * bool(sends_itself)):
            name, value = button.get("name"), button.get("value") or ""
            attributes, values = form.attributes | button, form.values | ({name: value} if name else {})
            self.add(attributes, values, f"{name}={value}" if name else "")
            for mistake, text in MISTAKES.items() if form.visible and not number else ():
                self.add(attributes, values | dict.fromkeys(form.visible, text), mistake=mistake)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, value, kind = has.get("name"), has.get("value") or "", has.get("type", "text")
        form = self.forms[has["form"]] if "form" in has else self.form
        if name and tag in ("input", "textarea", "select") and kind not in ("hidden", "submit"):
            form.visible.add(name)
        if tag == "form":
            self.form = self.forms[has.get("id") or self.getpos()]
            self.form.attributes = has
        elif tag == "a" or "hx-post" in has or "hx-get" in has:
            sent = {name: self.typed if tag == "input" else value} if name else {}
            self.add(has, json.loads(has.get("hx-vals", "{}")) | sent, f"{name}={value}" if name else "")
        elif kind == "submit" or (tag == "button" and kind != "button"):
            form.buttons.append(has)
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in has or not form.values.get(self.select):
                form.values[self.select] = value
        elif tag in ("input", "textarea") and name and kind != "file":
            if kind in ("text", "search") and re.search("name|^q$|text|note|comment|reason|club", name):
                form.values[name] = self.typed
            elif "checked" in has or name not in form.values:
                form.values[name] = value or _USUAL.get(kind, "")

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = _Form()


def watch_templates(monkeypatch):
    """A set that fills with each template that is rendered: its name, and each line that prints a value, or 0."""
    rendered, render = set(), Node.render_annotated

    def render_node(node, context):
        if node.token:
            prints = isinstance(node, VariableNode | BlockTranslateNode)
            rendered.add((node.origin.template_name, node.token.lineno if prints else 0))
        return render(node, context)

    def print_value(value):
        frame = sys._getframe(1)
        if template := frame.f_globals.get("__jinja_template__"):
            rendered.add((template.name, template.get_corresponding_lineno(frame.f_lineno)))
        return value

    def load(name):
        rendered.add((name, 0))
        return loader.get_source(jinja, name)

    loader = row_templates.environment().loader
    jinja = row_templates.environment().overlay(
        finalize=print_value, loader=FunctionLoader(load), cache_size=100
    )
    monkeypatch.setattr(Node, "render_annotated", render_node)
    monkeypatch.setattr(row_templates, "environment", lambda: jinja)
    return rendered
