import pytest
from django.template import Context, Template

from accounts import groups
from common.refusals import NotAllowed
from game.races import challenges, lobbies, settling
from game.races.standings import standings_of
from leaderboard.demo_races import add_races
from tests.pages import visible_text
from tests.races.builders import accounts, fold, lobby, run_out, start, stock_deals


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


def test_the_demo_has_a_finished_race_and_an_open_challenge(db, client):
    players = accounts("ann bob cy")
    race, challenge = add_races(players, group_of(*players))
    assert race.state == "finished"
    assert all(each.piles < 36 for each in standings_of(race))
    assert "race-podium" in client.get(race.invitation).text
    assert challenge.is_open
    assert len(client.get(challenge.get_absolute_url()).context["standings"]) == 2
