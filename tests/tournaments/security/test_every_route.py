"""Guards that hold on every route, so that a new one cannot be forgotten."""

import inspect
import re
import sys
from urllib.parse import urljoin, urlsplit

from django.templatetags.static import static
from django.urls import resolve

from tests.tournaments.security.walking import AWKWARD, Page, Walker, stops

ELSEWHERE = "//elsewhere.example/"
FROM_ELSEWHERE = {"Referer": f"http:{ELSEWHERE}"}
HUGE = "9" * 30
READ_BY_NAME = re.compile(
    r"""(?:(?:GET|POST|posted)(?:\[|\.get(?:list)?\(|, )|_number\(request, )"(\w+)"|"(\w+)" (?:not )?in request\."""
)


def faults_of(response):
    policy, keeping = response.get("Content-Security-Policy", ""), response.get("Cache-Control", "")
    if not re.match("default-src '(self|none)'", policy) or "unsafe" in policy:
        yield "no strict policy"
    if "frame-ancestors 'none'" not in policy and not response.request["PATH_INFO"].endswith("/embed/"):
        yield "may be framed"
    if response.get("X-Content-Type-Options") != "nosniff":
        yield "may be sniffed"
    if "private" not in keeping and "no-store" not in keeping:
        yield "a proxy may keep it"
    for header in ("Location", "HX-Redirect", "HX-Location"):
        if urlsplit(urljoin("http://testserver/", response.get(header, ""))).netloc != "testserver":
            yield "leads off the site"
    for tag, attributes in Page(response).tags:
        is_script = tag == "script" and "src" not in attributes and "json" not in attributes.get("type", "")
        if is_script or tag == "style" or any(re.fullmatch("on.+|style", name) for name in attributes):
            yield f"a <{tag}> that the policy blocks"


def missing_guards(stop, page, walker, tokenless):
    yield from faults_of(page)
    if stop.session and "no-store" not in page["Cache-Control"]:
        yield "the browser may keep it after logging out"
    if stop.statuses.get("POST") == 302:
        yield from faults_of(walker.ask(stop, "post", data={"next": ELSEWHERE}, headers=FROM_ELSEWHERE))
    refused = tokenless.ask(stop, "post", data={"nothing": ""})
    yield from faults_of(refused)
    if stop.address.startswith("/mail/"):
        # A mail program's own button posts with no token (RFC 8058), so the key in the address is the proof.
        keyless = tokenless.ask(stop, "post", urlsplit(stop.address).path, {"do": "start"})
        if keyless.status_code != 404 or tokenless.writes:
            yield "took a POST without its key"
    elif refused.status_code != 403 or tokenless.writes:
        yield "took a POST without a token"


def test_errors_static_files_and_the_redirect_to_https_carry_the_policy(client, db, settings, monkeypatch):
    monkeypatch.setattr("tournaments.services.people.access.listed_tournaments", lambda: 1 / 0)
    client.raise_request_exception, settings.ALLOWED_HOSTS = False, ["testserver"]
    answers = [client.get(path) for path in ("/nowhere/", "/", static("admin/css/base.css"))]
    answers.append(client.get("/about/", headers={"Host": "elsewhere.example"}))
    settings.SECURE_SSL_REDIRECT = True
    answers.append(type(client)().get("/about/"))
    assert [answer.status_code for answer in answers] == [404, 500, 200, 400, 301]
    assert all("default-src 'self'" in answer["Content-Security-Policy"] for answer in answers)


def odd_requests(stop, page):
    path = urlsplit(stop.address).path
    method = "get" if stop.statuses.get("GET", 405) != 405 else "post"
    for number in re.finditer(r"(?<=/)\d+(?=/)", path):
        yield method, path[: number.start()] + HUGE + path[number.end() :], None
    # What the view's module reads without a form, or through the shared paging and searching.
    source = inspect.getsource(sys.modules[page.resolver_match.func.__module__])
    names = {first or second for first, second in READ_BY_NAME.findall(source)}
    if stop.visitor == "anonymous" or "/admin/" in path or "/clubs/" in path:
        names |= {"q", "p", "page", "round"}
    for odd in (HUGE, "²\0") if names else ():
        yield method, path, dict.fromkeys(names, odd)
        if method == "get" and stop.statuses.get("POST", 405) != 405 and "POST" in source:
            yield "post", path, dict.fromkeys(names, odd)


def odd_forms(stop, page, done):
    for form in Page(page).forms:
        address = urljoin(stop.address, form.action)
        shape = (re.sub(r"\d+", "", address), *form.values)
        if form.values and shape not in done:
            done.add(shape)
            usual = {name: value or "Ann" * name.endswith("name") for name, value in form.values.items()}
            for odd in (HUGE, "\0"):
                yield form.method, address, dict.fromkeys(usual, odd)
            for name in (name for name, value in usual.items() if value.startswith("{")):
                for odd in ('{"name": "\\ud800"}', "[" * 5000, "9" * 5000):
                    yield form.method, address, usual | {name: odd}
            for name in form.typed:
                yield form.method, address, usual | {name: AWKWARD}


def test_every_route_is_guarded_and_takes_odd_values(world):
    """One walk, since each costs seconds."""
    walker, tokenless = Walker(), Walker(enforce_csrf_checks=True)
    wrong, done, stored = [], set(), 0
    for stop in stops(world):
        onward = f"{stop.address}{'&' if '?' in stop.address else '?'}next={ELSEWHERE}"
        page = walker.ask(stop, "get", onward, headers=FROM_ELSEWHERE)
        if walker.writes:
            wrong.append(f"{stop.address}: wrote on GET")
        wrong += [f"{stop.address}: {fault}" for fault in missing_guards(stop, page, walker, tokenless)]
        if (route := resolve(urlsplit(stop.address).path).route) in done:
            continue
        done.add(route)
        for method, address, data in [*odd_requests(stop, page), *odd_forms(stop, page, done)]:
            response = walker.ask(stop, method, address, data)
            written = repr(walker.writes)
            stored += "<zz" in written
            if response.status_code >= 500:
                wrong.append(
                    f"{method} {address} {data!r:.200}: {response.exc_info and response.exc_info[1]!r:.200}"
                )
            elif b"<zz" in response.body and "html" in response["Content-Type"]:
                wrong.append(f"{method} {address} {data!r:.200}: markup came back")
            elif re.search(r"u202e|x1b|x00|u2028", written):
                wrong.append(f"{method} {address} {data!r:.200}: stored a control character")
    assert not wrong, "\n".join(wrong)
    assert stored > 15, "the forms were not filled in well enough to be accepted"
