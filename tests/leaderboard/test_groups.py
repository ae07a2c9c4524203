import re

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from accordion_site.privacy.data import delete_account
from accounts import groups
from accounts.models import Group
from leaderboard import upkeep
from leaderboard.moderation import decisions
from tests.leaderboard.builders import (
    DAY,
    MONDAY,
    SPANS,
    account,
    board_url,
    group_of,
    listed,
    names,
    score,
    visitor,
    words,
)

OWNERS_ACTIONS = ["rename-group", "replace-invitation", "revoke-invitation", "delete-group"]
ON_A_MEMBER = ["remove-member", "hand-over-group"]
PASSWORD = "a long made-up password"


def members(group):
    return [membership.user.username for membership in groups.members_of(group)]


def link(group):
    group.refresh_from_db()
    return reverse("invitation", args=[group.invitation])


def on_member(action, group, name):
    return reverse(action, args=[group.code, group.memberships.get(user__username=name).pk])


def test_a_group_is_started_and_joined_by_its_link():
    page = visitor("ada").post(
        reverse("groups"), {"name": "  The\u00a0 <b>Office</b> "}, follow=True
    )
    group = Group.objects.get(name="The <b>Office</b>")
    assert link(group) in page.text
    assert "<b>Office" not in page.text + visitor("bob").get(link(group)).text
    assert members(group) == ["ada"]
    for _ in range(2):
        assert visitor("bob").post(link(group)).url == reverse("group", args=[group.code])
    assert members(group) == ["ada", "bob"]


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\0b", "a\x1bb", "x" * 41])
def test_a_bad_group_name_is_refused(name):
    assert visitor("ada").post(reverse("groups"), {"name": name}).status_code == 400
    assert not Group.objects.exists()


def test_a_guest_cannot_start_a_group():
    assert reverse("account_login") in visitor().post(reverse("groups"), {"name": "Mine"}).url
    assert not Group.objects.exists()


def sign_up(client, url):
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    return client.post(url, form, follow=True)


def test_a_guest_who_accepts_and_signs_up_has_joined():
    group, guest = group_of("ada"), visitor()
    guest.get(link(group))
    assert not Session.objects.exists()
    door = guest.post(link(group)).url
    assert "you join Friends" in words(guest.get(door))
    assert "You have joined Friends" in words(sign_up(guest, door))
    assert members(group) == ["ada", "newcomer"]


def test_whoever_signs_up_by_another_route_is_only_offered_the_invitation():
    group, guest = group_of("ada", name="<i>Us"), visitor()
    guest.post(link(group), follow=True)
    page = sign_up(guest, reverse("account_signup", query={"next": reverse("groups")}))
    assert f'To join &lt;i&gt;Us, <a href="{link(group)}">' in page.text
    assert members(group) == ["ada"]


def test_a_sign_up_page_that_was_left_open_asks_again(clock):
    group, guest = group_of("ada"), visitor()
    door = guest.post(link(group)).url
    clock.shift(16 * 60)
    assert "Join the group" in words(sign_up(guest, door))
    assert members(group) == ["ada"]


def test_a_link_revoked_during_sign_up_admits_nobody_and_says_so():
    group, guest = group_of("ada"), visitor()
    old = link(group)
    guest.post(old)
    visitor("ada").post(reverse("revoke-invitation", args=[group.code]))
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    guest.post(reverse("account_signup"), form)
    assert "no longer valid" in words(guest.get(reverse("groups")))
    assert guest.post(old).status_code == 404
    visitor("ada").post(reverse("replace-invitation", args=[group.code]))
    guest.post(link(group))
    assert members(group) == ["ada", "newcomer"]


def test_a_removed_member_leaves_the_boards_and_cannot_return_by_the_old_link():
    score("bob", 1)
    group = group_of("ada", "bob")
    old = link(group)
    assert names("week", by="ada", group=group.code) == ["bob"]
    visitor("ada").post(on_member("remove-member", group, "bob"))
    assert visitor("bob").post(old).status_code == 404
    assert [names(span, by="ada", group=group.code) for span in SPANS] == [[]] * 4


@pytest.mark.parametrize(
    ("action", "question"),
    [("remove-member", "Remove bob?"), ("hand-over-group", "Hand the group to bob?")],
)
def test_removing_and_handing_over_ask_first(action, question):
    group, ada = group_of("ada", "bob"), visitor("ada")
    url = on_member(action, group, "bob")
    assert f'href="{url}"' in ada.get(reverse("group", args=[group.code])).text
    assert question in words(ada.get(url))
    assert visitor("bob").get(url).status_code == 403
    assert (members(group), Group.objects.get().owner) == (["ada", "bob"], account("ada"))


def ban(name):
    return decisions.ban(account("mod"), account(name).pk)


def test_a_banned_owners_controls_go_to_the_next_member_until_the_ban_is_reversed():
    group = group_of("ada", "bob", "cyd")

    def managers():
        page, url = (reverse(name, args=[group.code]) for name in ("group", "rename-group"))
        link = reverse("group-settings", args=[group.code])
        shown = [name for name in members(group) if link in visitor(name).get(page).text]
        for name in members(group):
            status = visitor(name).post(url, {"name": name}).status_code
            assert status == (302 if name in shown else 403)
        return shown

    banning = ban("ada")
    assert managers() == ["bob"]
    ban("bob")
    assert managers() == ["cyd"]
    decisions.reverse(account("mod"), banning)
    assert managers() == ["ada"]


def test_a_banned_player_is_neither_handed_a_group_nor_left_one():
    group = group_of("ada", "bob", "cyd")
    ban("bob")
    assert visitor("ada").post(on_member("hand-over-group", group, "bob")).status_code == 422
    delete_account(account("ada"))
    assert Group.objects.get().owner == account("cyd")
    delete_account(account("cyd"))
    assert not Group.objects.exists()


def test_a_banned_owner_can_leave_or_be_removed():
    left, removed, alone = group_of("ada", "bob"), group_of("ada", "bob"), group_of("ada")
    ban("ada")
    for group in (left, alone):
        visitor("ada").post(reverse("leave-group", args=[group.code]))
    visitor("bob").post(on_member("remove-member", removed, "ada"))
    assert [(g.owner.username, members(g)) for g in Group.objects.all()] == [("bob", ["bob"])] * 2


def test_an_owner_hands_over_before_leaving():
    group = group_of("ada", "bob")
    leave = reverse("leave-group", args=[group.code])
    assert visitor("ada").post(leave).status_code == 422
    assert visitor("ada").post(on_member("remove-member", group, "ada")).status_code == 404
    visitor("ada").post(on_member("hand-over-group", group, "bob"))
    visitor("ada").post(leave)
    assert members(group) == ["bob"]
    visitor("bob").post(reverse("rename-group", args=[group.code]), {"name": "Bob's"})
    assert Group.objects.get().name == "Bob's"
    visitor("bob").post(reverse("delete-group", args=[group.code]))
    assert not Group.objects.exists()


def test_only_the_owner_manages_and_only_their_own_group():
    group, other = group_of("ada", "bob", "cyd"), group_of("bob", "dee")
    urls = [reverse(action, args=[group.code]) for action in OWNERS_ACTIONS]
    urls += [on_member(action, group, "cyd") for action in ON_A_MEMBER]
    assert {visitor("bob").post(url, {"name": "Mine"}).status_code for url in urls} == {403}
    for action in ON_A_MEMBER:
        url = on_member(action, group, "cyd").replace(group.code, other.code)
        assert visitor("bob").post(url).status_code == 404
    assert members(group) == ["ada", "bob", "cyd"]


@pytest.mark.parametrize("outsider", ["eve", None])
def test_to_an_outsider_a_group_is_the_same_as_none(outsider):
    group = group_of("ada", "bob", name="Secret society")
    score("ada", 1)
    client, member = visitor(outsider), group.memberships.last().pk

    def replies(code):
        gets = [reverse("group", args=[code]), *(board_url(span, group=code) for span in SPANS)]
        posts = [reverse(action, args=[code]) for action in [*OWNERS_ACTIONS, "leave-group"]]
        posts += [reverse(action, args=[code, member]) for action in ON_A_MEMBER]
        got = [*map(client.get, gets), *(client.post(url, {"name": "x"}) for url in posts)]
        return [(r.status_code, re.sub(r"\w{64}", "", r.text.replace(code, ""))) for r in got]

    assert replies(group.code) == replies("0123456789ab")
    assert {status for status, _ in replies(group.code)} == ({404} if outsider else {302, 404})
    assert client.get(board_url(group="\0")).status_code == (404 if outsider else 302)
    for url in (reverse("profile", args=["ada"]), reverse("groups"), board_url()):
        assert "Secret" not in client.get(url).text


def test_a_groups_seasons_count_from_its_first_day(clock):
    clock.shift(2 * DAY)
    group = group_of("ada", "bob")
    clock.shift(8 * DAY)
    for offset in range(11):
        score("ada", 9 if offset in (0, 8) else 1, day=MONDAY + offset * DAY)
    score("bob", 1, day=MONDAY)
    score("eve", 1)
    upkeep.recount_changed_results()
    ours = {"by": "bob", "group": group.code}
    assert listed("week", day=MONDAY, **ours) == [(1, "ada", 5 * 11)]
    # Nine days, and the worst of the first seven of them is dropped.
    assert listed("month", **ours) == [(1, "ada", 8 * 11)]
    assert listed("all-time", **ours) == [(1, "ada", 8)]
    assert visitor("bob").get(board_url("week", MONDAY - DAY, group=group.code)).status_code == 404


def test_the_ending_shows_how_the_group_did_and_who_has_yet_to_play():
    group_of("ada", "bob", "cyd", "dee")
    score("ada", 6)
    score("bob", 2)
    score("eve", 1)
    said = words(visitor("ada").get(reverse("ending-rank", args=["today", "classic"])))
    assert "You are 3rd of 3" in said
    assert "1 bob 2 0 1:40 2 ada 6 0 1:40 Yet to play: cyd, dee" in said
