import re

from django.template.loader import render_to_string
from django.urls import reverse

from accounts import groups
from accounts.models import Profile
from game.play.models import Game
from leaderboard import upkeep
from tests.leaderboard.builders import (
    DAY,
    MONDAY,
    account,
    board_url,
    daily_of,
    group_of,
    score,
    visitor,
    words,
)
from tests.pages import texts, visible_text


def page_of(group):
    return visitor("ada").get(reverse("group", args=[group.code]))


def test_a_game_left_after_a_few_moves_is_not_passed_off_as_finished(clock):
    group = group_of("ada", "bob")
    score("ada", 3)
    entry = score("bob", 46)
    page = page_of(group)
    assert "Still playing: bob" in words(page)
    assert "Everyone has played" not in words(page)
    assert "medal-2" not in page.text + visitor().get(board_url()).text
    clock.shift(2 * DAY)
    assert "bob unfinished" in words(visitor().get(board_url(day=MONDAY)))
    clock.shift(-2 * DAY)
    Game.objects.filter(entry=entry).update(status="stuck")
    assert "Everyone has played" in words(page_of(group))
    assert "medal-2" in page_of(group).text


def test_every_result_and_every_absent_member_can_be_reached():
    absent = [f"absent-{letter}" for letter in "abcdefghjkmnpq"]
    group = group_of("ada", "bob", "cyd", "dee", "eve", *absent)
    for piles, name in enumerate(["ada", "bob", "cyd", "dee", "eve"], 1):
        score(name, piles)
    said = words(page_of(group))
    assert "See all 5 results" in said
    assert "absent-n and 2 more absent-p, absent-q" in said


def test_nobody_is_absent_from_a_day_before_they_joined(clock):
    daily_of(MONDAY - DAY)
    daily_of()
    group = group_of("ada")
    clock.shift(DAY)
    daily_of()
    groups.join(account("bob"), group.invitation)
    waiting = [
        visitor("ada").get(board_url(day=MONDAY + n * DAY, group=group.code)).context["waiting_for"]
        for n in (-1, 0, 1)
    ]
    assert waiting == [[], ["ada"], ["ada", "bob"]]


def test_a_closed_weeks_winners_stay_whoever_joins_later(clock):
    group = group_of("ada", "bob", "cyd")
    for name, piles in [("ada", 2), ("bob", 2), ("cyd", 3), ("newcomer", 1)]:
        score(name, piles)
    upkeep.recount_changed_results()
    clock.shift(7 * DAY - DAY / 24)
    assert "winners" not in words(page_of(group))
    clock.shift(DAY / 24)
    groups.join(account("newcomer"), group.invitation)
    assert "Week of 4 Mar, Classic ada, bob 10 points" in words(page_of(group))


def test_signed_out_a_groups_link_offers_sign_in_and_leads_back():
    group = group_of("ada")
    for url in (reverse("group", args=[group.code]), board_url("week", group=group.code)):
        page = visitor().get(url, follow=True)
        assert page.request["PATH_INFO"] == reverse("account_login")
        assert page.wsgi_request.GET["next"] == url


def test_the_leaderboard_has_the_players_rank_in_their_group():
    group_of("ada", "bob")
    for piles, name in enumerate(["eve", "ada", "bob"], 1):
        score(name, piles)
    page = words(visitor("ada").get(board_url()))
    assert "You are 2nd of 3" in page
    assert "1st of 2 in Friends" in page


def test_only_the_owner_gets_controls_and_each_leads_to_its_member():
    group = group_of("ada", "bob", "cyd")
    bob, cyd = (group.memberships.get(user__username=name).pk for name in ("bob", "cyd"))
    Profile.objects.update_or_create(user=account("cyd"), defaults={"banned": True})
    url = reverse("group", args=[group.code])

    def controls(name):
        return re.findall(r'href="([^"]*/members/[^"]*)"', visitor(name).get(url).text)

    links = [("hand-over-group", bob), ("remove-member", bob), ("remove-member", cyd)]
    assert controls("ada") == [reverse(route, args=[group.code, pk]) for route, pk in links]
    assert controls("bob") == []


def test_names_in_a_list_stay_text():
    listed = render_to_string("leaderboard/_name_list.html", {"names": ["<b>", "a&b"]})
    assert texts(listed, "bdi") == ["<b>", "a&b"]
    assert visible_text(listed) == "<b>, a&b"
