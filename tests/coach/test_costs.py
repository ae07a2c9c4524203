"""What asking for hints may cost the site: rows stored, searches and polls."""

import random
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.urls import reverse
from limits import parse

from game.coach import hints, verdicts
from game.coach.hints import ask_hint
from game.coach.models import Hint, Review, StoredVerdict
from game.coach.reviews import ask_review
from game.deals.models import Deal
from game.play.games import practise_deal
from game.rules import DECK, Row
from tests.helpers import answer_waiting, make_deal, make_player, run

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def new_game(player, seed):
    return practise_deal(player, make_deal(seed=seed, use=Deal.Use.PRACTICE))


def stored_after_a_hint(player, seed):
    game = new_game(player, seed)
    ask_hint(game, 0)
    answer_waiting()
    assert ask_hint(game, 0).verdict == "reachable"
    return StoredVerdict.objects.count()


def test_past_their_share_a_player_gets_hints_and_stores_no_verdicts(monkeypatch, clock):
    monkeypatch.setattr(verdicts, "MOST_AN_HOUR_FOR_A_PLAYER", 60)
    player = make_player()
    assert [stored_after_a_hint(player, seed) for seed in (1, 2)] == [52, 52]
    assert stored_after_a_hint(make_player(), 3) > 100
    clock.shift(timedelta(hours=1))
    assert stored_after_a_hint(player, 4) > 150


def test_the_oldest_verdicts_make_room(monkeypatch):
    monkeypatch.setattr(verdicts, "MOST_IN_ALL", 60)
    assert [stored_after_a_hint(make_player(), seed) for seed in (1, 2)] == [52, 60]
    first, second = Deal.objects.order_by("pk")
    kept = set(StoredVerdict.objects.values_list("row", flat=True))
    assert (first.cards in kept, second.cards in kept) == (False, True)


def test_an_hour_of_hints_at_the_limit_stores_under_five_megabytes():
    """Every row is as long as a row can be. A tenth of the hour is stored, and measured."""
    rate = parse(settings.RATE_LIMITS["hint"]["player"])
    game, chance = new_game(make_player(), 1), random.Random(1)

    def size():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_total_relation_size('coach_hint')"
                " + pg_total_relation_size('coach_storedverdict')"
            )
            return cursor.fetchone()[0]

    def answers(count):
        for _ in range(count // 10):
            row = str(Row.deal(chance.sample(DECK, len(DECK))))
            yield {"row": row, "verdict": "unreachable", "move": "7H>7C", "piles": 2}

    before = size()
    Hint.objects.bulk_create(
        Hint(game=game, version=version, delivered_at=game.updated_at, **answer)
        for version, answer in enumerate(answers(rate.amount * 3600 // rate.get_expiry()))
    )
    along = answers(verdicts.MOST_AN_HOUR_FOR_A_PLAYER)
    verdicts.store_verdicts([StoredVerdict(goal=1, **answer) for answer in along], game.player_id)
    assert 10 * (size() - before) < 5_000_000


def test_a_worker_that_was_away_does_not_answer_those_who_left_long_ago(clock):
    game = new_game(make_player(), 1)
    game = run(game, game.deal.solution[0])
    ask_hint(game, game.version), ask_review(game.player, game.id)
    clock.shift(timedelta(days=1))
    answer_waiting()
    assert not Hint.objects.exists()
    assert not Review.objects.exists()


def test_the_table_is_told_to_ask_less_often_while_many_wait(client, player, monkeypatch):
    monkeypatch.setattr(hints, "LONG_QUEUE", 2)
    url = reverse("game-hint", args=[new_game(player, 1).id])

    def ask():
        reply = client.post(url, {"version": 0}, headers={"HX-Request": "true"})
        return reply.status_code, reply.get("Retry-After")

    assert ask() == (202, None)
    ask_hint(new_game(make_player(), 2), 0)
    assert ask() == (202, "1")
