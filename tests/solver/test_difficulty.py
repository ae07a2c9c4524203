import random
from statistics import fmean

import pytest

from game.deals.dealing import shuffle
from game.rules import DAILY_LEVELS, DECK, Level, Row, parse_row
from game.rules.clues import moves_that_honour
from game.solver import bands
from game.solver.difficulty import estimate, helpful_clue
from game.solver.players import CASUAL, TAUGHT
from tests.helpers import winnable
from tests.solver.plain import deal


def moves_in_sight(row, goal, few):
    if few == 0 or len(row) <= goal:
        return few
    most = 0
    for move in row.legal_moves():
        if (most := max(most, 1 + moves_in_sight(row.play(move), goal, few - 1))) == few:
            break
    return most


def wins_by_the_rules(player, start, goal, clue, chance):
    """The same player, written plainly."""
    rows, times_stuck, left = [start], 0, player.moves
    while left and len(row := rows[-1]) > goal:
        if children := [row.play(move) for move in moves_that_honour(row, clue)]:
            chance.shuffle(children)
            few = player.looks_ahead if len(row) <= 12 else 0
            rows.append(max(children, key=lambda child: moves_in_sight(child, goal, few)))
            left -= 1
        else:
            times_stuck += 1
            back = chance.randint(2, 5) + chance.randint(0, 2 * times_stuck)
            del rows[max(len(rows) - back, 1) :]
    return len(rows[-1]) <= goal


@pytest.mark.parametrize(("player", "clue"), [(CASUAL, ""), (TAUGHT, "Q")])
def test_a_compiled_player_wins_as_often_as_one_who_plays_by_the_rules(player, clue):
    player, chance = player._replace(moves=30), random.Random(1)
    rows = [Row.deal(shuffle("Q", chance).tops[-18:]) for _ in range(30)]
    rows = [row for row in rows if row.legal_moves()]
    plain = fmean(wins_by_the_rules(player, row, 3, clue, chance) for row in rows * 12)
    compiled = fmean(player.win_rate(row, 3, clue, 1000, chance) for row in rows)
    assert 0.2 < plain < 0.8
    assert compiled == pytest.approx(plain, abs=0.05)


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_a_row_of_one_suit_is_always_won_and_a_dead_one_never(level):
    assert estimate(Row.deal(DECK[:13]), level)[:2] == (1, 1)
    dead = estimate(parse_row("AS 2H 3C 4D 5C 6D"), level)
    assert dead == (0, 0, [0] * (6 - level.goal) + [1000])


def test_the_same_cards_get_the_same_estimate():
    assert estimate(deal(1), Level.RELAXED) == estimate(parse_row(str(deal(1))), Level.RELAXED)


def test_the_clue_helps_only_the_taught_player_and_is_found():
    cards = sorted(winnable(1)[0].tops, key=lambda card: card.rank == "7")
    row = Row.deal(cards)
    without, told = estimate(row, Level.CLASSIC), estimate(row, Level.CLASSIC, "7")
    assert told.casual == without.casual
    assert told.taught > without.taught + 0.3
    assert helpful_clue(row, Level.CLASSIC) == "7"
    assert helpful_clue(Row.deal(DECK[:13]), Level.CLASSIC) == ""


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_every_chance_of_a_weekday_has_that_days_difficulty(level):
    for weekday, band in enumerate(bands.WEEK[level]):
        for chance in band:
            assert bands.difficulty(level, chance) == bands.WEEKDAYS[weekday]
        assert bands.weekday(level, fmean(band)) == weekday
