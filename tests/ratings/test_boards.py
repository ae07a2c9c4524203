from datetime import timedelta

import pytest
from django.template.loader import render_to_string

from accounts.models import Profile
from game.deals.days import today
from game.play.models import Entry
from game.puzzles.demo import add_puzzles
from game.ratings.history import MOST_POINTS, rating_history
from game.ratings.models import Pool, Rating, RatingChange
from leaderboard.ratings.listing import best_ratings
from leaderboard.ratings.progress import progress_of
from tests.helpers import NOON, make_daily, make_player, play_daily
from tests.leaderboard.builders import visitor

pytestmark = pytest.mark.django_db


def rated(name, mean, pool=Pool.PUZZLES, spread=100, played=20, **profile):
    player = make_player(name)
    if profile:
        Profile.objects.create(user=player.user, **profile)
    rating = Rating.objects.create(
        player=player, pool=pool, mean=mean, spread=spread, played=played
    )
    rating.changes.create(before=1000, after=rating.points)


@pytest.mark.parametrize(("pool", "other"), [("puzzles", "races"), ("races", "puzzles")])
def test_a_board_ranks_the_established_ratings_of_listed_accounts(pool, other):
    rated("ann", 1500, pool), rated("bob", 1200.3, pool)
    rated("cyd", 1199.8, pool)
    (
        rated(None, 1900, pool),
        rated("new", 1900, pool, spread=300, played=9),
        rated("other", 1900, other),
    )
    rated("banned", 1900, pool, banned=True)
    rated("hidden", 1900, pool, hidden=True)
    page = visitor("cyd").get(f"/leaderboard/ratings/{pool}/").context
    listed = [(each.rank, each.player.user.username) for each in page["ratings"]]
    assert listed == [(1, "ann"), (2, "bob"), (2, "cyd")]
    assert (page["own_rank"], page["total"]) == (2, 3)
    assert (
        "off the public leaderboards" in visitor("hidden").get(f"/leaderboard/ratings/{pool}/").text
    )


def test_progress_shows_the_piles_of_the_last_30_days(clock):
    ann = make_player("ann")
    for days_ago, piles in [(30, 40), (29, 12), (15, 9), (14, 6), (0, 3)]:
        clock.move_to(NOON - timedelta(days=days_ago), tick=False)
        play_daily(ann, make_daily(), piles)
    progress = progress_of(ann.user, Entry.results.all())
    [trend], [line] = progress.trends, progress.piles.paths
    assert (trend.level, trend.earlier, trend.lately) == ("classic", 10.5, 4.5)
    assert line.stroke == "M0,8.33L48.28,33.33L51.72,58.33L100,83.33h0"
    assert progress.last_day == today()
    assert "No rating yet" in render_to_string("ratings/_progress.html", {"progress": progress})


def test_a_long_history_is_thinned_and_still_ends_at_the_rating():
    rating = Rating.objects.create(player=make_player(), pool=Pool.PUZZLES, mean=1500, played=500)
    changes = (RatingChange(rating=rating, before=n, after=n + 1) for n in range(1000, 1500))
    RatingChange.objects.bulk_create(changes)
    chart, _, _ = rating_history(rating)
    assert (chart.bottom, chart.top) == (1000, 1550)
    assert chart.paths[0].stroke.count("L") < MOST_POINTS
    assert chart.paths[0].dots == "M100,9.09h0"


def test_the_demos_players_reach_the_puzzle_board():
    add_puzzles([make_player("ann"), make_player("bob")])
    assert len(best_ratings(Pool.PUZZLES)) == 2
