from datetime import timedelta
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from game.races.standings import ranked
from game.ratings.races import rate_race, strengths_after_race
from game.ratings.scale import NEWCOMER, Strength
from leaderboard.ratings.listing import best_ratings
from tests.helpers import make_contest, make_player

STRENGTHS = st.builds(Strength, st.floats(200, 2500), st.floats(30, 350))


@given(
    STRENGTHS, st.lists(st.tuples(st.integers(1, 5), st.none() | STRENGTHS), min_size=2, max_size=8)
)
def test_among_equals_a_better_place_never_gains_less(usual, field):
    ranks = dict(ranked(range(len(field)), lambda each: (field[each][0],)))
    strengths = [other or usual for _piles, other in field]
    after = strengths_after_race(strengths, [ranks[each] for each in range(len(field))], {})
    for one, other in permutations(range(len(field)), 2):
        if strengths[one] == strengths[other] and ranks[one] <= ranks[other]:
            assert after[one].mean >= after[other].mean - 1e-6


def test_tied_newcomers_gain_in_the_order_of_their_places():
    after = strengths_after_race([NEWCOMER] * 8, [1, 1, 3, 3, 5, 6, 7, 8], {})
    assert [round(each.mean) - 1000 for each in after] == [101, 101, 34, 34, -17, -51, -84, -118]


def test_the_same_rival_counts_for_less_and_less_until_the_next_day(db, clock):
    ann, bob, cy = (make_player(name) for name in ("ann", "bob", "cyd"))

    def beat(rival):
        return rate_race(make_contest(), {ann.pk: 1, rival.pk: 2})[ann.pk].gain

    gains = [beat(bob) for _ in range(10)]
    assert gains[0] > 2 * gains[1] > 4 * gains[2] > 0 == gains[-1]
    assert sum(gains) < 200
    assert beat(cy) > 50
    clock.shift(timedelta(days=1))
    assert beat(bob) > 30


def test_ten_races_in_fields_of_eight_earn_a_place(db):
    ranks = {make_player(f"racer{number}").pk: number for number in range(1, 9)}
    listed = []
    for _ in range(10):
        rate_race(make_contest(), ranks)
        listed.append([each.player_id for each in best_ratings("races")])
    assert listed == [[]] * 9 + [list(ranks)]
