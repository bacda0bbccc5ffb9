"""The page on which the owner of an address starts or stops a club's messages. Only an e-mail leads to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from tournaments.services.registration import mail_consent


@csrf_exempt  # the key is the proof, and a mail program's own button posts with no token (RFC 8058)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest, registration_id: int) -> HttpResponse:
    registration = mail_consent.holder(registration_id, request.GET.get("key", ""))
    if registration is None:
        return render(request, "public/dead_link.html", status=404)
    is_wanted = mail_consent.answer_of(registration)
    if request.method == "POST" and is_wanted is not (wish := request.POST.get("do") == "start"):
        mail_consent.record(registration, is_wanted=wish)
        is_wanted = wish
    context = {"address": registration.email, "club": registration.tournament.club, "is_wanted": is_wanted}
    return render(request, "public/mail_consent.html", context)
