import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.models import AnonymousUser

from tests.tournaments.building import PASSWORD
from tournaments.models import Membership, Role, User
from tournaments.services.people import access, accounts, clubs
from tournaments.services.refusals import Refused

pytestmark = pytest.mark.django_db


def test_the_setup_link_survives_a_restart_and_works_once():
    token = accounts.setup_token()
    assert accounts.setup_token() == token

    administrator = accounts.create_administrator(token, email="a@example.org", password=PASSWORD)

    assert administrator.is_superuser
    assert accounts.setup_token() is None
    with pytest.raises(Refused, match="already been used"):
        accounts.create_administrator(token, email="b@example.org", password=PASSWORD)


@pytest.mark.parametrize("token", ["", "guess", "é\0"])
def test_a_wrong_token_makes_no_administrator(token):
    accounts.setup_token()
    with pytest.raises(Refused):
        accounts.create_administrator(token, email="a@example.org", password=PASSWORD)
    assert not User.objects.exists()


def test_a_refused_form_does_not_spend_the_link(owner):
    token = accounts.setup_token()
    with pytest.raises(Refused) as refusal:
        accounts.create_administrator(token, email=owner.email, password=PASSWORD)
    assert refusal.value.field == "email"
    assert accounts.is_setup_token(token)


def test_an_installation_that_lost_its_administrator_gets_a_new_link():
    old = accounts.setup_token()
    accounts.create_administrator(old, email="a@example.org", password=PASSWORD).delete()
    assert not accounts.is_setup_token(old)
    assert accounts.is_setup_token(accounts.setup_token())
    assert not accounts.is_setup_token(old)


def test_an_address_is_the_same_in_any_case():
    user = accounts.sign_up(email=" Ada@Example.org", password=PASSWORD, club_name="Rooks")
    assert authenticate(username="ADA@example.org", password=PASSWORD) == user
    assert access.club_role(user, access.clubs_of(user).get()) == Role.OWNER
    with pytest.raises(Refused, match="already an account"):
        accounts.sign_up(email="ada@EXAMPLE.org", password=PASSWORD)


@pytest.mark.parametrize(
    ("field", "value"), [("email", "ada"), ("password", "123"), ("club_name", "x" * 101)]
)
def test_a_bad_sign_up_names_its_field_and_leaves_nothing(field, value):
    with pytest.raises(Refused) as refusal:
        accounts.sign_up(**{"email": "ada@example.org", "password": PASSWORD, field: value})
    assert refusal.value.field == field
    assert not User.objects.exists()


def test_clubs_get_distinct_latin_slugs():
    names = ["Ладья", "ЛАДЬЯ", "!!!", "New"]
    assert [clubs.create(name, owner=None).slug for name in names] == ["ladya", "ladya-2", "club", "new-2"]


def test_only_a_role_in_the_club_opens_a_desk(make_event, owner, outsider):
    event = make_event(visibility="private")
    administrator = User.objects.create_superuser("admin@example.org")
    assert access.role_of(owner, event) == Role.OWNER
    assert access.may_view(owner, event)
    assert not access.listed_tournaments()
    for stranger in (outsider, administrator, AnonymousUser()):
        assert access.role_of(stranger, event) is None
        assert not access.may_view(stranger, event)
        assert not access.tournaments_of(stranger)


def test_a_results_helper_belongs_to_one_tournament(make_event, club, outsider):
    theirs, other = make_event(), make_event()
    Membership.objects.create(club=club, user=outsider, role=Role.RESULTS, tournament=theirs)
    assert access.role_of(outsider, theirs) == Role.RESULTS
    assert access.role_of(outsider, other) is None
    assert access.club_role(outsider, club) is None
    assert list(access.tournaments_of(outsider)) == [theirs]
