"""A club's people: inviting, joining, changing a role and leaving."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tournaments.forms.account import InvitationForm, NewAccountForm, RoleForm
from tournaments.forms.base import posted_number
from tournaments.models import Club, Invitation, Role, User
from tournaments.services import outbox, rate_limits
from tournaments.services.people import access, invitations, members
from tournaments.services.refusals import Refused
from tournaments.views.access_checks import MemberRequest, club_for, shareable_url
from tournaments.views.account import SIGN_UPS
from tournaments.views.known_browsers import remember_browser
from tournaments.views.visitor_limits import address_of, with_retry_after

PAGE_SIZE = 50


@never_cache
@login_required
def people(request: MemberRequest, slug: str) -> HttpResponse:
    club, roles = _club_and_roles(request.user, slug)
    if "mail_of" in request.GET:
        return _mail_status(request, club, posted_number(request.GET, "mail_of"))
    initial = {"role": f"results:{request.GET['helper']}"} if "helper" in request.GET else {}
    form = InvitationForm(request.POST or None, club=club, roles=roles, initial=initial)
    if form.is_valid():
        try:
            invitation = invitations.invite(
                club, *form.chosen(), by=request.user, email=form.cleaned_data["email"]
            )
        except Refused as refusal:
            form.refuse(refusal)
        else:
            if invitation.email and outbox.is_on():
                message = _(
                    "The invitation for %(email)s is ready. Its link and the state of its e-mail are below."
                )
            else:
                message = _("The invitation is ready. Copy its link below, and send it to one person.")
            messages.success(request, message % {"email": invitation.email})
            # Keep the helper role selected, or the next helper could be invited as an arbiter by mistake.
            return redirect(
                f"{request.path}?helper={invitation.tournament.slug}"
                if invitation.tournament
                else request.path
            )
    listed = invitations.listed_for(request.user, club)
    invited = [(one, path and shareable_url(request, path), delivery) for one, path, delivery in listed]
    context = {
        "club": club,
        "tab": "people",
        "page": Paginator(members.in_order(members.of(club)), PAGE_SIZE).get_page(request.GET.get("page")),
        "invited": invited,
        "roles": roles,
        "form": form,
        "sends_mail": outbox.is_on(),
        "days": invitations.LASTS.days,
    }
    return render(request, "account/people.html", context)


@login_required
def person(request: MemberRequest, slug: str, membership_id: int) -> HttpResponse:
    club, roles = _club_and_roles(request.user, slug)
    if request.method == "POST" and not members.of(club).filter(pk=membership_id).exists():
        messages.error(request, _("Someone else has just changed this role."))
        return redirect("club_people", slug)
    membership = get_object_or_404(members.of(club), pk=membership_id)
    if membership.role not in roles:
        raise PermissionDenied
    initial = {"role": RoleForm.value_of(membership)}
    form = RoleForm(request.POST or None, club=club, roles=roles, initial=initial)
    is_valid = form.is_valid()
    try:
        if "remove" in request.POST:
            members.remove(membership)
            return _redirect_with_message(
                request, club, _("%(name)s no longer has that role.") % {"name": membership.user}
            )
        if is_valid:
            members.change(membership, *form.chosen())
            return _redirect_with_message(
                request, club, _("The role of %(name)s is saved.") % {"name": membership.user}
            )
    except Refused as refusal:
        form.refuse(refusal)
    is_last = members.is_last_owner(club, membership.user)
    context = {"club": club, "tab": "people", "held": membership, "form": form, "is_last_owner": is_last}
    return render(request, "account/person.html", context)


@login_required
@require_POST
def revoke(request: MemberRequest, slug: str, invitation_id: int) -> HttpResponse:
    club, roles = _club_and_roles(request.user, slug)
    invitation = club.invitations.filter(pk=invitation_id).first()
    if invitation is None:
        messages.warning(request, _("That invitation was already used or revoked. Check the list of people."))
    elif invitation.role not in roles:
        raise PermissionDenied
    else:
        invitations.revoke(invitation)
        messages.success(request, _("The invitation is revoked, and its link no longer works."))
    return redirect("club_people", slug)


@login_required
def leave(request: MemberRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(access.clubs_with(request.user), slug=slug)
    if request.method == "POST":
        try:
            members.leave(club, request.user)
            return _redirect_with_message(request, club, _("You have left %(club)s.") % {"club": club})
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("leave_club", slug)
    context = {"club": club, "is_last_owner": members.is_last_owner(club, request.user)}
    return render(request, "account/leave.html", context)


@never_cache
@sensitive_post_parameters()
@remember_browser
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Show an invitation, and accept it on a POST. A GET does not use it up, since mail scanners open every link."""
    invitation = invitations.find(key)
    if invitation is None:
        return render(request, "account/dead_invitation.html", status=404)
    user = request.user if isinstance(request.user, User) else None
    if user and invitations.adds_nothing(invitation, user):
        return render(request, "account/needless_invitation.html", {"invitation": invitation})
    form = None if user else NewAccountForm(request.POST or None, initial={"email": invitation.email})
    refused = None
    try:
        if user and request.method == "POST":
            invitations.accept(invitation, user)
            return _welcome(request, invitation)
        if form and form.is_valid():
            rate_limits.spend((SIGN_UPS, address_of(request)))
            auth.login(request, invitations.accept_as_newcomer(invitation, **form.cleaned_data))
            return _welcome(request, invitation)
    except Refused as refusal:
        if form is None:
            return redirect(request.path)
        form.refuse(refused := refusal)
    return with_retry_after(
        render(request, "account/join.html", {"invitation": invitation, "form": form}), refused
    )


def _club_and_roles(user: User, slug: str) -> tuple[Club, list[Role]]:
    club = club_for(user, slug)
    return club, access.roles_given_by(access.club_role(user, club))


def _mail_status(request: MemberRequest, club: Club, invitation_id: int) -> HttpResponse:
    """The delivery status of an invitation's e-mail. The page polls for it until the e-mail is sent."""
    invited = invitations.open_in(club).filter(pk=invitation_id)
    unsent = outbox.deliveries([invitations.PURPOSE], [invitation_id])
    delivery = unsent.get(invitation_id, outbox.Delivery.SENT) if invited.exists() else None
    return render(request, "parts/mail_status.html", {"delivery": delivery, "again": request.get_full_path()})


def _redirect_with_message(request: MemberRequest, club: Club, message: str) -> HttpResponse:
    messages.success(request, message)
    return (
        redirect("club_people", club.slug) if access.club_role(request.user, club) else redirect("my_clubs")
    )


def _welcome(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    messages.success(request, _("Welcome to %(club)s.") % {"club": invitation.club})
    if invitation.tournament and invitation.tournament.congress:
        return redirect("congress_desk", invitation.tournament.congress.slug)
    if invitation.tournament:
        return redirect("desk", invitation.tournament.slug)
    return redirect("club_tournaments", invitation.club.slug)
