import pytest
from django.template import Context, Template

from accounts import groups
from common.refusals import NotAllowed
from game.races import challenges, lobbies, settling
from game.races.standings import standings_of
from leaderboard.demo_races import add_races
from tests.pages import visible_text
from tests.races.builders import accounts, client_of, fold, lobby, run_out, start, stay, stock_deals


def group_of(owner, *others):
    group = groups.create_group(owner.user, "Aces")
    for player in others:
        groups.join(player.user, group.invitation)
    return group


def panel(group):
    return Template("{% load racing %}{% group_races group %}").render(Context({"group": group}))


def test_only_members_host_join_or_start(db):
    ann, eve = accounts("ann eve")
    code = group_of(ann).code
    race = lobby(ann, group=code)
    challenge = challenges.create_challenge(ann, level="sprint", hours=1, group=code)
    for attempt in (
        lambda: lobby(eve, group=code),
        lambda: lobbies.join_race(race, eve),
        lambda: challenges.start_challenge(challenge, eve),
    ):
        with pytest.raises(NotAllowed, match="members of a group"):
            attempt()


def test_a_groups_panel_lists_its_races_challenges_and_wins(db, clock):
    ann, bob = accounts("ann bob")
    group, elsewhere = group_of(ann, bob), lobby(ann)
    race = start(lobby(ann, bob, group=group.code), ann, clock)
    fold(race, bob, 4), fold(race, ann, 5)
    run_out(race, clock)
    settling.settle_races()
    stock_deals(1)
    challenge = challenges.create_challenge(ann, level="sprint", hours=1, group=group.code)
    shown = panel(group)
    assert race.code in shown
    assert challenge.code in shown
    assert elsewhere.code not in shown
    assert " bob 1 " in f"{visible_text(shown)} "
    assert "<bdi>ann</bdi>" not in shown


def test_the_demo_has_a_finished_race_an_open_challenge_and_weekly_events(db, client):
    players = accounts("ann bob cy")
    race, challenge = add_races(players, group := group_of(*players))
    assert "Friday race" in panel(group)
    assert "Open Friday" in client.get("/races/").text
    assert race.state == "finished"
    assert all(each.piles < 36 for each in standings_of(race))
    assert "race-podium" in client.get(race.invitation).text
    assert challenge.is_open
    assert len(client.get(challenge.get_absolute_url()).context["standings"]) == 2


def test_whoever_is_out_of_a_group_is_out_of_its_races_and_keeps_their_games(db, clock):
    ann, bob = accounts("ann bob")
    group = group_of(ann, bob)
    coming = lobby(ann, bob, group=group.code)
    running = start(lobby(ann, bob, group=group.code), ann, clock)
    game = fold(running, bob, 4)
    groups.leave(bob.user, group.code)
    assert [each.name for each in standings_of(coming)] == ["ann"]
    with pytest.raises(NotAllowed):
        fold(running, bob, 3)
    with pytest.raises(NotAllowed, match="members"):
        lobbies.join_race(running, bob)
    run_out(running, clock)
    assert client_of(bob).get(f"/games/{game.id}/", follow=True).status_code == 200
    stay(running, ann, bob)
    assert [each.name for each in standings_of(lobbies.open_rematch(running, ann))] == ["ann"]


def test_a_deleted_group_locks_nobody_out_of_a_challenge_that_they_began(db):
    ann, bob = accounts("ann bob")
    group = group_of(ann, bob)
    stock_deals(1)
    challenge = challenges.create_challenge(ann, level="sprint", hours=1, group=group.code)
    game = challenges.start_challenge(challenge, bob)
    groups.delete_group(ann.user, group.code)
    assert client_of(bob).get(f"/games/{game.id}/", follow=True).status_code == 200
    assert client_of(ann).get(challenge.get_absolute_url()).status_code == 403


def test_a_member_who_is_signed_out_is_offered_sign_in(db, client):
    (ann,) = accounts("ann")
    race = lobby(ann, group=group_of(ann).code)
    page = client.get("/races/", {"code": race.code}, follow=True)
    assert page.status_code == 403
    assert f'class="button primary" href="/accounts/login/?next=%2Fraces%2F{race.code}%2F"' in (
        " ".join(page.text.split())
    )
