import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils.html import strip_tags

from accounts import names
from accounts.models import User
from tests.accounts.pages import link_in, signed_in_as, use_reset_link
from tests.helpers import make_player

PLAYERS = "/admin/accounts/user/"


@pytest.fixture
def curator():
    return Group.objects.get_or_create(name="Curator")[0]


def log():
    return [
        (e.user.username, e.object_repr, e.get_change_message()) for e in LogEntry.objects.all()
    ]


def edit(client, user, **fields):
    form = {"username": user.username, "email": user.email, "is_active": "on", **fields}
    response = client.post(f"{PLAYERS}{user.pk}/change/", form)
    user.refresh_from_db()
    return response


def test_a_role_is_granted_by_name_and_logged(admin_client, ann, curator):
    admin_client.post(f"{PLAYERS}grant/", {"player": " ANN ", "role": curator.pk})
    ann.refresh_from_db()
    assert (ann.is_staff, ann.is_superuser, list(ann.groups.all())) == (True, False, [curator])
    assert log() == [("admin", "ann", "Granted the role Curator.")]


def test_a_role_for_an_unknown_name_is_refused(admin_client, curator):
    response = admin_client.post(f"{PLAYERS}grant/", {"player": "nobody", "role": curator.pk})
    assert "No player has that name" in response.text


def test_losing_the_last_role_closes_the_admin(admin_client, ann, curator, clock):
    edit(admin_client, ann, groups=[curator.pk])
    assert ann.is_staff
    clock.shift(1)
    edit(admin_client, ann)
    assert not ann.is_staff
    assert "roles to none" in log()[0][2]


def test_an_admin_cannot_lock_themselves_out(admin_client, admin_user):
    assert edit(admin_client, admin_user, is_active="").status_code == 302
    assert (admin_user.is_superuser, admin_user.is_staff, admin_user.is_active) == (True,) * 3


def test_a_rename_to_a_look_alike_is_refused(admin_client, ann):
    make_player("Bill")
    response = edit(admin_client, ann, username="BiII")
    assert response.context["adminform"].form.errors == {"username": [names.TAKEN]}


def test_a_reset_link_for_a_player_without_email_is_logged_and_works_once(admin_client):
    bob = make_player("bob").user
    assert "/reset/key/" not in admin_client.get(f"{PLAYERS}{bob.pk}/reset/").text
    link = link_in(admin_client.post(f"{PLAYERS}{bob.pk}/reset/").text)
    assert log() == [("admin", "bob", "Issued a one-time reset link.")]
    browser = Client()
    use_reset_link(browser, link, "two of hearts")
    assert signed_in_as(browser) == "bob"
    assert "no longer works" in Client().get(link, follow=True).text


def test_no_permission_lets_lesser_staff_take_over_an_account(signed_in, ann, admin_user):
    User.objects.filter(pk=ann.pk).update(is_staff=True)
    ann.user_permissions.set(Permission.objects.all())
    for page in ["", "grant/", *(f"{admin_user.pk}/{p}/" for p in ["reset", "change", "delete"])]:
        assert signed_in.get(PLAYERS + page).status_code == 403, page
        assert signed_in.post(PLAYERS + page).status_code == 403, page
    for page in ["knox/authtoken/add/", "account/emailaddress/add/"]:
        assert signed_in.get(f"/admin/{page}").status_code == 404


def test_deleting_a_player_is_logged_without_their_name(admin_client, ann):
    assert "ann, with all their games" in admin_client.get(f"{PLAYERS}{ann.pk}/delete/").text
    admin_client.post(f"{PLAYERS}{ann.pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(pk=ann.pk).exists()
    assert log() == [("admin", "a deleted account", "")]


@pytest.mark.parametrize("path", ["", "auth/", "accounts/", "auth/group/", "accounts/user/"])
def test_the_owner_reads_of_roles_not_groups_and_is_never_said_to_lack_one(admin_client, path):
    words = strip_tags(admin_client.get(f"/admin/{path}").text).lower()
    assert "roles" in words
    assert "group" not in words
    assert "no role yet" not in words
