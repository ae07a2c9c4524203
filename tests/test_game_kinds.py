"""What was written for one kind of game, met by a game of every other kind."""

import pytest
from django.urls import reverse

from accordion_site.privacy.data import delete_account, export
from game.play.carry_over import carry_over
from game.play.games import get_game, practise_deal
from game.play.kinds import kind_of
from game.play.models import Game
from game.puzzles.attempts import start_rated_puzzle
from game.puzzles.mistakes import start_mistake
from game.puzzles.tasks import prepare_mistakes
from game.races import challenges
from game.rules import Level
from tests.helpers import make_player, run
from tests.puzzles.builders import fail, make_puzzle, review
from tests.races.builders import client_of, game_of, lobby, start, stock_deals
from tests.test_routes import APART, routes

pytestmark = pytest.mark.django_db

ALL_ROUTES = [route for package in (None, *APART) for route in routes(package=package)]
LISTS = [
    "/games/",
    "/games/?show=won",
    "/bests/",
    "/races/",
    "/api/v1/games/",
    "/puzzles/mistakes/",
]


def stuck(game):
    while moves := game.row.legal_moves():
        game = run(game, moves[-1])
    return game


def games_of_every_kind(ann, clock):
    """Those of the contests are still open."""
    guest = make_player()
    race = start(lobby(ann, guest), ann, clock)
    stock_deals(1)
    challenge = challenges.create_challenge(ann, level=Level.SPRINT, hours=1)
    for player in (ann, guest):
        stuck(game_of(race, player))
        stuck(challenges.start_challenge(challenge, player, "Guest"))
    carry_over(guest.pk, ann.user_id)
    make_puzzle()
    review(fail(start_rated_puzzle(ann)))
    prepare_mistakes()
    stuck(start_mistake(ann))
    return challenge


@pytest.mark.parametrize("is_closed", [False, True])
def test_no_route_fails_on_a_game_of_another_kind(clock, is_closed):
    ann = make_player("ann")
    challenge = games_of_every_kind(ann, clock)
    if is_closed:
        clock.move_to(challenge.closes_at, tick=False)
        stuck(practise_deal(ann, challenge.deal))
        for game in ann.games.exclude(kind=Game.Kind.PUZZLE):
            review(get_game(ann, game.id))
        prepare_mistakes()
    client = client_of(ann)
    names = [name for name, needed in ALL_ROUTES if set(needed) == {"game_id"}]
    assert {"game", "review", "api:hint", "share-game", "give-up-puzzle"} <= set(names)
    for game in list(ann.games.all()):
        for name in names:
            url, body = reverse(name, args=[game.id]), {"version": game.version}
            kind = {"content_type": "application/json"} if name.startswith("api:") else {}
            for reply in (client.get(url, follow=True), client.post(url, body, **kind)):
                assert reply.status_code < 500, (name, game.kind)
    assert {client.get(url).status_code for url in LISTS} == {200}
    assert '"set_aside"' in "".join(export(ann.user, ann))
    delete_account(ann.user)
    assert not Game.objects.exists()


def test_each_kind_has_its_own_names_and_access(clock):
    ann = make_player("ann")
    games_of_every_kind(ann, clock)

    def described(game):
        kind = kind_of(game)
        return kind.title(game), kind.label(game), bool(kind.badge), kind.can_share(game)

    assert set(map(described, ann.games.all())) == {
        ("Sprint race", "Sprint · race", False, False),
        ("Sprint race", "Sprint · race", True, False),
        ("Sprint challenge", "Sprint · challenge", False, False),
        ("Sprint challenge", "Sprint · challenge", True, False),
        ("Puzzle", "Puzzle", False, False),
    }
    assert not any(kind_of(game).can_remove for game in ann.games.all())


def test_a_guests_place_in_a_closed_challenge_is_not_late_for_their_account(clock):
    ann, guest = make_player("ann"), make_player()
    stock_deals(1)
    challenge = challenges.create_challenge(guest, level=Level.SPRINT, hours=1)
    game = stuck(challenges.start_challenge(challenge, guest, "Guest"))
    clock.move_to(challenge.closes_at, tick=False)
    carry_over(guest.pk, ann.user_id)
    page = client_of(ann).get(reverse("game", args=[game.id]), follow=True)
    assert page.context["own"].challenger.name == "ann"
    assert 'data-result="unranked"' not in page.text
