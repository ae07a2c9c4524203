"""Each view's docstring is its description in the schema."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import READING, WRITING, read, refusals
from common.limits import spend
from game.play.api.serializers import GameSerializer
from game.play.players import ensure_player, find_player
from game.races import challenges, lobbies, public, rounds
from game.races.access import find_race, is_in_charge, no_such_race, racer_in, racers_of
from game.races.api.serializers import (
    ChallengeSerializer,
    NewChallengeSerializer,
    NewRaceSerializer,
    NicknameSerializer,
    RaceSerializer,
    RivalSerializer,
)
from game.races.models import Challenge, Race, Strength
from game.races.standings import standings_of
from game.races.visits import visit_race

_RACE = {200: RaceSerializer, **refusals(*WRITING, 422, 503)}


def _race_reply(request: Request, code: str) -> Response:
    if (race := find_race(code)) is None:
        raise no_such_race()
    now, racer, racers = timezone.now(), racer_in(race, find_player(request)), racers_of(race)
    has_begun = race.current is not None and race.current.opens_at <= now
    game = rounds.game_in(race.current, racer) if has_begun else None
    reply = {
        "race": race,
        "state": race.state_at(now),
        "hosting": is_in_charge(race, racer, racers),
        "game": game and game.id,
        "standings": standings_of(race, racers),
    }
    return Response(RaceSerializer(reply).data)


def _to_change(request: Request, code: str) -> Race:
    spend(request, "race")
    return visit_race(request, code)[0]


@extend_schema("create_race", request=NewRaceSerializer, responses=_RACE)
@api_view(["POST"])
def races(request: Request) -> Response:
    """Open a lobby, with you as its host. With `starts_at` the race runs by itself."""
    asked = read(NewRaceSerializer, request)
    spend(request, "new_race")
    return _race_reply(request, lobbies.create_race(ensure_player(request), **asked).code)


@extend_schema("race_now", request=None, responses=_RACE)
@api_view(["POST"])
def race_now(request: Request) -> Response:
    """Join the next public race. While you wait, get it every few seconds to keep your place."""
    spend(request, "new_race")
    return _race_reply(request, public.race_now(ensure_player(request)).code)


@extend_schema("get_race", responses={200: RaceSerializer, **refusals(*READING, 403, 429)})
@api_view(["GET"])
def race(request: Request, code: str) -> Response:
    """A race as it stands. Play its `game` through the calls for games.

    Get it or move every few seconds: after 20 without either, nobody waits for you.
    """
    return _race_reply(request, visit_race(request, code)[0].code)


@extend_schema("join_race", request=NicknameSerializer, responses=_RACE)
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Join a hosted race, also in mid-round."""
    asked, race = read(NicknameSerializer, request), _to_change(request, code)
    lobbies.join_race(race, ensure_player(request), **asked)
    return _race_reply(request, race.code)


@extend_schema("start_round", request=None, responses=_RACE)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """As the host, start the next round's countdown. While a round runs this changes nothing."""
    race = rounds.start_round(_to_change(request, code), find_player(request))
    return _race_reply(request, race.code)


@extend_schema("end_round", request=None, responses=_RACE)
@api_view(["POST"])
def end_round(request: Request, code: str) -> Response:
    """As the host, end the round now. Everyone's best position stands."""
    rounds.end_round(race := _to_change(request, code), find_player(request))
    return _race_reply(request, race.code)


@extend_schema("give_up_round", request=None, responses=_RACE)
@api_view(["POST"])
def give_up(request: Request, code: str) -> Response:
    """Stop playing this round. Your best position in it stands."""
    rounds.give_up(race := _to_change(request, code), find_player(request))
    return _race_reply(request, race.code)


@extend_schema("leave_race", request=None, responses=_RACE)
@api_view(["POST"])
def leave(request: Request, code: str) -> Response:
    """Leave a race. In a public race that has started, this counts as last."""
    lobbies.leave_race(race := _to_change(request, code), find_player(request))
    return _race_reply(request, race.code)


@extend_schema("race_simulated_rival", request=RivalSerializer, responses=_RACE)
@api_view(["POST"])
def rival(request: Request, code: str) -> Response:
    """After 10 seconds alone in a public race, start it against a simulated rival."""
    strength, race = Strength(read(RivalSerializer, request)["strength"]), _to_change(request, code)
    public.race_simulated_rival(race, find_player(request), strength)
    return _race_reply(request, race.code)


def _challenge_reply(challenge: Challenge) -> Response:
    standings = challenges.challenge_standings(challenge)
    return Response(ChallengeSerializer({"challenge": challenge, "standings": standings}).data)


@extend_schema(
    "create_challenge",
    request=NewChallengeSerializer,
    responses={200: ChallengeSerializer, **refusals(*WRITING, 503)},
)
@api_view(["POST"])
def new_challenge(request: Request) -> Response:
    """Make a challenge on a fresh deal, which you have not seen either."""
    asked = read(NewChallengeSerializer, request)
    spend(request, "new_race")
    return _challenge_reply(challenges.create_challenge(ensure_player(request), **asked))


@extend_schema("get_challenge", responses={200: ChallengeSerializer, **refusals(*READING, 403)})
@api_view(["GET"])
def challenge(request: Request, code: str) -> Response:
    """A challenge and its results so far."""
    return _challenge_reply(challenges.visit_challenge(request, code))


@extend_schema(
    "start_challenge",
    request=NicknameSerializer,
    responses={200: GameSerializer, **refusals(*WRITING, 422)},
)
@api_view(["POST"])
def start_challenge(request: Request, code: str) -> Response:
    """Your game in a challenge, new or resumed. Its clock starts with the first call."""
    asked, challenge = read(NicknameSerializer, request), challenges.visit_challenge(request, code)
    spend(request, "new_game")
    game = challenges.start_challenge(challenge, ensure_player(request), **asked)
    return Response(GameSerializer(game).data)
