"""Every reason is checked against all the lines that the rule book itself allows."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.coach.reasons import Cause, Reason, why_lost
from game.rules import DECK, Row, parse_card, parse_row
from tests.solver.plain import deal, fewest_piles, random_line

# With few ranks, a short row has many matches, as the end of a real game has.
DENSE = [card for card in DECK if card.rank in "A2345"]


@cache
def futures(piles):
    """All that can follow from these piles, each of which is its top card and all of its cards."""
    row, cards = Row.deal(top for top, _ in piles), dict(piles)
    found = {piles}
    for move in row.legal_moves():
        joined = cards | {move.source: cards[move.source] | cards[move.target]}
        found |= futures(tuple((top, joined[top]) for top in row.play(move).tops))
    return frozenset(found)


def check(row, goal, reason):
    """What the reason says is true, and the goal is indeed lost."""
    ahead = futures(tuple((top, frozenset([top])) for top in row.tops))
    futures.cache_clear()
    piles = {cards for future in ahead for _, cards in future}
    fewest, named = min(map(len, ahead)), set(reason.cards)
    assert fewest == fewest_piles(row) > goal
    assert named <= set(row.tops)
    match reason.cause:
        case Cause.STUCK:
            assert len(ahead) == 1
        case Cause.DEAD_END:
            assert len(row) - fewest == reason.moves > 0
        case Cause.NO_MATCH | Cause.CUT_OFF:
            assert (len(named) == 1) == (reason.cause == Cause.NO_MATCH)
            assert not any(a.matches(b) for a in named for b in set(row.tops) - named)
            assert all(cards <= named or not cards & named for cards in piles)
        case Cause.ONE_LINK:
            first, *group = reason.cards
            others = set(row.tops) - named
            assert first == row.tops[0]
            assert not any(a.matches(b) for a in group for b in others)
            assert all(any(map(first.matches, side)) for side in (group, others))
            assert not any(cards & set(group) and cards & others for cards in piles)
        case Cause.STRANDED:
            assert [cards for cards in piles if cards & named] == [named]
        case Cause.LAST_PILE | Cause.NO_WAY_HOME:
            assert (named == {row.tops[-1]}) == (reason.cause == Cause.LAST_PILE)
            assert len(named) == 1
            assert not any(future[0][1] & named for future in ahead)
        case Cause.NOT_BOTH:
            at_home = {future[0][1] & named for future in ahead}
            assert len(named) == 2
            assert at_home == {frozenset(), *(frozenset([card]) for card in named)}
        case _:
            pytest.fail(f"{reason.cause} is not checked")


@settings(max_examples=300)
@given(
    cards=st.lists(st.sampled_from(DENSE), min_size=1, max_size=9, unique=True),
    goal=st.sampled_from([1, 1, 5]),
    most_rows=st.sampled_from([0, 10, 10_000]),
)
def test_a_reason_is_true_however_soon_the_search_is_stopped(cards, goal, most_rows):
    row = Row.deal(cards)
    if reason := why_lost(row, goal, most_rows=most_rows):
        check(row, goal, reason)


def test_every_kind_of_reason_is_met_and_true_at_the_ends_of_games():
    met = Counter()
    for seed in range(120):
        start = deal(seed, 16)
        for row in start.positions(random_line(start, seed)):
            for goal in (1, 5) if len(row) <= 11 else ():
                if reason := why_lost(row, goal):
                    check(row, goal, reason)
                    met[reason.cause] += 1
    assert set(met) == set(Cause)


@pytest.mark.parametrize(
    ("row", "cause", "cards"),
    [
        ("AS 2H", Cause.STUCK, ""),
        ("AS 2S 9D 3S", Cause.NO_MATCH, "9D"),
        ("AS 2S 9D 8D 3S", Cause.CUT_OFF, "9D 8D"),
        ("9S 9D 2S 3S", Cause.ONE_LINK, "9S 9D"),
        ("9C 5C 4C 5D 4H 4S", Cause.STRANDED, "5D"),
        ("9C 5C 5D", None, ""),
    ],
)
def test_the_plainest_reason_is_given(row, cause, cards):
    expected = cause and Reason(cause, tuple(map(parse_card, cards.split())))
    assert why_lost(parse_row(row), 1) == expected


def test_two_piles_that_stay_apart_do_not_lose_a_game_for_five():
    assert why_lost(parse_row("AS 2S 9D 3S 4S 5S"), 5) is None
