"""Years of simulated play, loaded in bulk."""

from datetime import timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from game.deals.models import Contest, Deal
from game.play.models import Action, Entry, Exposure, Game, Player
from game.puzzles.models import Attempt, Mistake, Puzzle
from game.races.models import Race, Racer, Round
from game.ratings.models import Pool, Rating, RatingChange
from game.rules import Level, Status, Verb, format_line
from tests.accounts.pages import PASSWORD
from tests.helpers import make_player, winnable

PUZZLES, RACES = 5000, 1000
PUZZLE_SIZE = 9
# One puzzle in so many was given up, reviewed and kept as a mistake.
FAILED_ONE_IN = 10


class Person(NamedTuple):
    """The same history twice: in an account, and in a guest who has yet to sign in."""

    account: Player
    guest: Player


def make_account(name):
    player = make_player(name)
    player.user.email = f"{name}@example.com"
    player.user.set_password(PASSWORD)
    player.user.save()
    return player


def load_players():
    with transaction.atomic():
        new, veteran = (Person(make_account(name), make_player()) for name in ("novice", "veteran"))
        add_puzzles(veteran)
        add_races(veteran)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return new, veteran


def add_puzzles(players):
    deals = add_deals(PUZZLES, Level.PUZZLE, PUZZLE_SIZE, Deal.Use.PUZZLE)
    Puzzle.objects.bulk_create(
        Puzzle(deal=deal, chance=0.1, rating=950, band=number % 10, state=Puzzle.State.PUBLIC)
        for number, deal in enumerate(deals)
    )
    for player in players:
        games = add_games(player, deals, Game.Kind.PUZZLE)
        failed = games[::FAILED_ONE_IN]
        Attempt.objects.bulk_create(
            Attempt(
                game=game,
                player=player,
                purpose=Attempt.Purpose.RATED,
                outcome=Attempt.Outcome.SOLVED if n % FAILED_ONE_IN else Attempt.Outcome.GAVE_UP,
                change=change,
            )
            for n, (game, change) in enumerate(
                zip(games, add_rating(player, Pool.PUZZLES, deals), strict=True)
            )
        )
        Mistake.objects.bulk_create(
            Mistake(
                player=player, cards=game.deal.cards, level=game.level, game=game, deal=game.deal
            )
            for game in failed
        )
        Exposure.objects.bulk_create(
            Exposure(player=player, deal=game.deal, kind=Exposure.Kind.REVIEW, at=game.updated_at)
            for game in failed
        )


def add_races(players):
    """Public Sprints, in which the account and the guest raced each other."""
    deals = add_deals(RACES, Level.SPRINT, Level.SPRINT.size, Deal.Use.RACE)
    sprint = {"level": Level.SPRINT, "round_count": 1, "seconds": 120}
    races = Race.objects.bulk_create(Race(**sprint, is_public=True, is_settled=True) for _ in deals)
    for race, deal in zip(races, deals, strict=True):
        times = {"opens_at": deal.created_at, "closes_at": deal.created_at + timedelta(minutes=2)}
        race.current = Round.objects.create(
            kind=Contest.Kind.ROUND, deal=deal, race=race, number=1, **times
        )
    Race.objects.bulk_update(races, ["current"])
    for place, player in enumerate(players, start=1):
        nickname = "" if player.user else "Teal Otter 12"
        Racer.objects.bulk_create(
            Racer(race=race, player=player, place=place, nickname=nickname) for race in races
        )
        result = {"piles": 1, "takebacks": 0, "seconds": 30 * place, "user": player.user}
        Entry.objects.bulk_create(
            Entry(contest=race.current, player=player, game=game, version=game.version, **result)
            for race, game in zip(races, add_games(player, deals, Game.Kind.CONTEST), strict=True)
        )
    add_rating(players.account, Pool.RACES, deals)


def add_deals(count, level, size, use):
    """Spread over the two years that ended a month ago."""
    first, step = timezone.now() - timedelta(days=760), timedelta(days=730) / count
    rows = (winnable(f"{level} {number}", size) for number in range(count))
    return Deal.objects.bulk_create(
        Deal(
            cards=str(row),
            line=format_line(line),
            level=level,
            use=use,
            state=Deal.State.SOLVED,
            created_at=first + number * step,
        )
        for number, (row, line) in enumerate(rows)
    )


def add_games(player, deals, kind):
    """Each follows its deal's line to the end."""
    games = Game.objects.bulk_create(
        Game(
            player=player,
            deal=deal,
            kind=kind,
            line=deal.line,
            version=(moves := len(deal.line.split())),
            cursor=moves,
            status=Status.WON,
            best_piles=1,
            unaided_piles=1,
            started_at=deal.created_at,
            updated_at=deal.created_at,
        )
        for deal in deals
    )
    columns = "game_id, version, kind, move, cursor, at"
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            INSERT INTO {Action._meta.db_table} ({columns})
            SELECT id, step, %s, move, step, updated_at FROM {Game._meta.db_table},
                unnest(string_to_array(line, ' ')) WITH ORDINALITY AS moves (move, step)
            WHERE player_id = %s AND kind = %s
            """,
            [Verb.MOVE.value, player.pk, kind.value],
        )
    return games


def add_rating(player, pool, deals):
    rating = Rating.objects.create(player=player, pool=pool, spread=60, played=len(deals))
    return RatingChange.objects.bulk_create(
        RatingChange(
            rating=rating, deal=deal, before=900 + n % 200, after=901 + n % 200, at=deal.created_at
        )
        for n, deal in enumerate(deals)
    )
