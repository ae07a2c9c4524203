"""Only a result in a daily reaches a board, a season, a streak or a profile."""

import pytest
from django.urls import reverse

from game.deals.models import Contest
from game.play.games import open_contest
from leaderboard import upkeep
from leaderboard.boards.listing import yet_to_play
from leaderboard.moderation.models import Flag
from leaderboard.seasons.streaks import Streak, streak_of
from tests.helpers import make_deal, run
from tests.leaderboard.builders import (
    MONDAY,
    SPANS,
    account,
    board_url,
    group_of,
    moderator,
    names,
    score,
    visitor,
    words,
)


@pytest.fixture(params=[Contest.Kind.ROUND, Contest.Kind.CHALLENGE, "no result"])
def entry(request, daily):
    """Ada's only one: an instant win in another kind of contest, or a daily with no move."""
    ada = account("ada").player
    if request.param == "no result":
        return open_contest(ada, daily).entry
    contest = Contest.objects.create(
        kind=request.param, deal=make_deal(), opens_at=daily.opens_at, closes_at=daily.closes_at
    )
    won = run(open_contest(ada, contest), *contest.deal.solution)
    assert won.result.piles == 1
    return won.entry


def test_it_is_on_no_board_and_its_player_has_yet_to_play(entry, daily):
    group = group_of("ada", "bob")
    score("bob", 3)
    upkeep.recount_changed_results()
    for span in SPANS:
        assert names(span) == names(span, by="ada", group=group.code) == ["bob"]
    assert yet_to_play(group, daily) == ["ada"]
    assert "You have no result here" in words(visitor("ada").get(board_url()))


def test_it_is_in_no_streak_and_on_no_profile(entry, daily, clock):
    ada = visitor("ada")
    assert streak_of(entry.user_id) == Streak(0, 0)
    assert ada.get("/api/v1/streak/").json() == {"current": 0, "longest": 0}
    assert ada.get(reverse("ending-rank", args=["today", "classic"])).context["streak"] == 0
    profile = ada.get(reverse("profile", args=["ada"])).context
    assert [bests.played for bests in profile["bests"]] == [0, 0]
    assert not profile["recent"]
    assert not any(day.entries for week in profile["weeks"] for day in week if day)
    clock.move_to(daily.closes_at, tick=False)
    assert ada.get(reverse("result-replay", args=[MONDAY, "classic", "ada"])).status_code == 404


def test_it_is_no_business_of_the_moderators(entry):
    upkeep.recount_changed_results()
    mod = moderator()
    assert not Flag.objects.exists()
    assert not mod.get(reverse("admin:moderate-player", args=[entry.user_id])).context["entries"]
    assert mod.get(reverse("admin:moderate-replay", args=[entry.pk])).status_code == 404


@pytest.mark.parametrize("level", ["sprint", "puzzle"])
def test_a_level_with_no_daily_has_no_board(daily, level):
    urls = [
        *map(board_url, SPANS),
        reverse("ending-rank", args=["today", "classic"]),
        "/api/v1/leaderboards/today/classic/",
        "/api/v1/leaderboards/week/today/classic/",
        "/api/v1/leaderboards/all-time/classic/",
    ]
    for url in urls:
        statuses = [
            visitor().get(url.replace("classic", each)).status_code for each in ("classic", level)
        ]
        assert statuses == [200, 404], url
