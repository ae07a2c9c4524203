import random
from itertools import pairwise

import pytest
from django.test import Client

from accounts.models import Profile
from common.refusals import Illegal, NotAllowed
from game.play.carry_over import carry_over
from game.races import lobbies, public, rivals, rounds, settling
from game.races.models import Strength
from game.races.standings import standings_of
from game.ratings.models import Pool, RatingChange
from game.ratings.ratings import rating_of
from game.rules import Level, parse_line
from tests.helpers import at_once, make_deal, make_player
from tests.races.builders import (
    accounts,
    client_of,
    fold,
    fresh,
    game_of,
    lobby,
    press,
    run_out,
    stock_deals,
)


def public_race(players, clock):
    stock_deals(1)
    (race,) = {public.race_now(player) for player in players}
    clock.move_to(fresh(race).current.opens_at, tick=False)
    for player in players:
        game_of(race, player)
    return fresh(race)


def gains(race, clock):
    run_out(race, clock)
    for _ in range(2):
        settling.settle_races()
        settling.settle_race(fresh(race))
    changes = RatingChange.objects.select_related("rating__player__user")
    return {change.rating.player.user.username: change.gain for change in changes}


def test_a_public_race_rates_its_accounts_once(db, clock):
    (ann, bob), guest = accounts("ann bob"), make_player()
    race = public_race([ann, bob, guest], clock)
    clock.shift(20)
    fold(race, guest, 1), fold(race, bob, 2), fold(race, ann, 3)
    moved = gains(race, clock)
    assert moved.keys() == {"ann", "bob"}
    assert moved["bob"] > 0 > moved["ann"]
    assert rating_of(bob, Pool.RACES).played == 1
    assert f"<strong>{1000 + moved['bob']}</strong>" in client_of(bob).get(race.invitation).text


def test_a_hosted_race_is_not_rated(db, clock):
    ann, bob = accounts("ann bob")
    assert gains(rounds.start_round(lobby(ann, bob), ann), clock) == {}


def test_leaving_counts_as_last_unless_one_has_won(db, clock):
    ann, bob, cy = players = accounts("ann bob cy")
    race = public_race(players, clock)
    clock.shift(20)
    fold(race, ann, 2), fold(race, cy, 1)
    lobbies.leave_race(race, ann), lobbies.leave_race(race, cy)
    assert [each.name for each in standings_of(race)] == ["cy", "bob", "ann"]
    assert gains(race, clock)["ann"] < 0
    assert bob.racer_set.get().place is None


def test_a_round_faster_than_a_person_earns_no_rating(db, clock):
    ann, bob, _ = players = accounts("ann bob cy")
    race = public_race(players, clock)
    clock.shift(3)
    fold(race, ann, 1)
    clock.shift(0.3)
    fold(race, bob, 1)
    assert gains(race, clock).keys() == {"bob", "cy"}
    assert "faster than a person" in client_of(ann).get(race.invitation).text


def test_signing_in_once_ahead_earns_no_rating(db, clock):
    (ann, zoe), guest = accounts("ann zoe"), make_player()
    race = public_race([ann, guest], clock)
    clock.shift(20)
    fold(race, guest, 1)
    carry_over(guest.pk, zoe.user_id)
    assert gains(race, clock) == {}


def test_bans_reach_races_and_their_ratings(db, clock):
    ann, bob, _ = players = accounts("ann bob cy")
    race = public_race(players, clock)
    clock.shift(20)
    fold(race, ann, 1), fold(race, bob, 5)
    Profile.objects.create(user=ann.user, banned=True)
    assert [each.name for each in standings_of(race)] == ["bob", "cy"]
    assert gains(race, clock).keys() == {"bob", "cy"}
    for way_in in (public.race_now, lambda player: lobbies.join_race(lobby(make_player()), player)):
        with pytest.raises(NotAllowed, match="banned"):
            way_in(ann)


def test_strangers_never_see_a_typed_or_hidden_name(db, clock):
    (ann, shy), guest = accounts("ann shy"), make_player()
    lobby(guest)
    Profile.objects.create(user=shy.user, hidden=True)
    race = public_race([ann, shy, guest], clock)
    own, *generated = (each.name for each in standings_of(race))
    assert own == "ann"
    assert [len(name.split()) for name in generated] == [3, 3]
    with pytest.raises(NotAllowed):
        lobbies.join_race(race, make_player(), "Rude")


def test_two_who_come_at_once_meet(transactional_db):
    stock_deals(1)
    first, second = at_once(*(lambda p=p: public.race_now(p) for p in accounts("ann bob")))
    assert first == second
    assert fresh(first).state == "countdown"


def test_nobody_is_matched_with_someone_who_has_gone(db, clock):
    ann, bob = accounts("ann bob")
    race = public.race_now(ann)
    assert public.race_now(ann) == race
    clock.shift(25)
    public.race_now(bob)
    assert (fresh(race).state, [each.name for each in standings_of(race)]) == ("lobby", ["bob"])


def test_alone_one_races_a_simulated_rival_who_plays_on_after_one_gives_up(commits, clock):
    (ann,) = accounts("ann")
    stock_deals(1)
    race, client = public.race_now(ann), client_of(ann)
    with pytest.raises(Illegal):
        public.race_simulated_rival(race, ann, Strength.SHARP)
    clock.shift(10)
    press(client, race, "rival:sharp")
    assert public.race_now(make_player()) != race
    clock.move_to(fresh(race).current.opens_at.timestamp() + 1, tick=False)
    fold(race, ann, 11)
    assert [each.piles for each in standings_of(race)] == [11, 12]
    page = press(client, race, "give-up:1")
    assert "<bdi>Simulated rival</bdi> wins!" in page.text
    rival = race.racers.get(player=None)
    assert client.get(f"/races/{race.code}/rounds/1/replay/{rival.pk}/").status_code == 200
    assert gains(race, clock) == {}


def test_a_rival_plays_legal_moves_at_a_persons_pace_and_its_strength_tells(db):
    deal, chance, wins = make_deal(Level.SPRINT, seed=1), random.Random(1), []
    for strength in Strength:
        scripts = [rivals.write_script(deal, strength, 120, chance) for _ in range(40)]
        for script in scripts:
            assert all(deal.row.replay(parse_line(line)) for _, line in script)
            assert min(b - a for (a, _), (b, _) in pairwise(script)) > 0.69
        wins.append(sum(len(rivals.progress_of(each, 120).best) == 11 for each in scripts))
    assert wins[0] < wins[1] < wins[2]


def test_someone_who_never_saw_the_cards_is_not_rated_and_gets_a_new_race(commits, clock):
    ann, bob, gone = players = accounts("ann bob gone")
    stock_deals(1)
    (race,) = {public.race_now(player) for player in players}
    clients = [client_of(ann), client_of(bob)]
    urls = [client.get(race.invitation).context["cards_url"] for client in clients]
    clock.move_to(fresh(race).current.opens_at, tick=False)
    assert Client().get(urls[0]).status_code == 403
    assert [each.get(url).status_code for each, url in zip(clients, urls, strict=True)] == [200] * 2
    clock.shift(20)
    fold(race, ann, 2)
    assert public.race_now(gone) != race
    moved = gains(race, clock)
    assert moved.keys() == {"ann", "bob"}
    assert moved["bob"] < 0


@pytest.mark.parametrize("leaver_moves", [False, True])
def test_nobody_gains_without_a_move(commits, clock, leaver_moves):
    ann, bob = players = accounts("ann bob")
    race = public_race(players, clock)
    clock.shift(5)
    if leaver_moves:
        fold(race, bob, 11)
    lobbies.leave_race(race, bob)
    rounds.give_up(race, ann)
    assert gains(race, clock).get("ann") == (0 if leaver_moves else None)
    assert "wins!" not in client_of(ann).get(race.invitation).text
