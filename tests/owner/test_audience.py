from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model

from accordion_site.owner.audience import counting, difficulty
from accordion_site.owner.audience.trends import KINDS, Trends
from accordion_site.owner.models import Census
from accordion_site.owner.tasks import take_census
from game.curation.outcomes import outcomes
from game.deals.models import Contest, Deal
from game.play.carry_over import carry_over
from game.play.models import Game
from game.rules import Level
from leaderboard.moderation.models import Flag
from tests.curation.helpers import staff
from tests.helpers import NOON, make_contest, make_daily, make_deal, make_player, play_daily
from tests.pages import visible_text

pytestmark = pytest.mark.usefixtures("clock", "db")


def ago(days):
    return NOON - timedelta(days=days)


def begin(player, *days_ago, kind=Game.Kind.PRACTICE, deal=None):
    for days in days_ago:
        Game.objects.create(
            player=player, deal=deal or make_deal(), kind=kind, started_at=ago(days)
        )


def counted(figure):
    """Days ago, and the figure, where it is not 0."""
    days = reversed(counting.count_days().values())
    return {back: day[figure] for back, day in enumerate(days) if figure in day}


def test_a_player_counts_once_a_day_and_once_a_week():
    begin(make_player(), 10, 10, 8)
    begin(make_player(), 10)
    begin(make_player(), 60)
    begin(make_player(), 3, kind=Game.Kind.TEST)
    Game.objects.create(player=make_player(), deal=make_deal(), kind=Game.Kind.PRACTICE)
    assert counted("players") == {10: 2, 8: 1}
    weekly = {56: 1, 55: 1, 54: 1, **dict.fromkeys(range(4, 11), 2), 3: 1, 2: 1}
    assert counted("weekly_players") == weekly


def test_returns_are_on_exactly_that_day_and_only_newcomers_count():
    begin(make_player(), 20, 19)
    begin(make_player(), 20, 19, 13)
    begin(make_player(), 20, 18, 12)
    begin(make_player(), 20)
    begin(make_player(), 300, 20, 19, 13)
    begin(make_player(), 1, 0)  # The day of this return is not over.
    take_census()
    after_1, after_7 = Trends.of(Census.objects.get()).panels[1].series
    assert (after_1.name, after_1.figure) == ("After 1 day, of 4", "50%")
    assert (after_7.name, after_7.figure) == ("After 7 days, of 4", "25%")
    assert after_1.values[-21:-18] == [None, 50, 50]
    assert len(after_1.values) == len(after_7.values) == counting.DAYS


def test_a_guest_who_signs_up_is_one_player():
    def account(name, days):
        return get_user_model().objects.create_user(name, date_joined=ago(days))

    begin(make_player(), 5)
    for name, first_game, joined in (("ann", 5, 2), ("bob", 100, 3), ("cy", 4, 30)):
        begin(guest := make_player(), first_game)
        carry_over(guest.pk, account(name, joined).pk)
    assert counted("new_guests") == {5: 2}
    assert counted("guests_signed_up") == {2: 1, 3: 1}
    assert counted("players") == {5: 2, 4: 1}


def test_games_are_counted_by_what_they_are_for():
    player, daily = make_player(), make_daily()
    play_daily(player, daily, 51)
    begin(player, 1, deal=daily.deal)
    begin(player, 2, 2, kind=Game.Kind.PUZZLE)
    for days, kind in ((3, Contest.Kind.ROUND), (4, Contest.Kind.CHALLENGE)):
        begin(player, days, kind=Game.Kind.CONTEST, deal=make_contest(kind).deal)
    begin(player, 5, kind=Game.Kind.RUN)
    assert [counted(kind) for kind in KINDS] == [{0: 1}, {1: 1}, {2: 2}, {3: 1}, {4: 1}, {5: 1}]


def test_difficulty_rests_on_closed_dailies_that_were_played_out(clock):
    daily, twin = make_daily(), make_daily(level=Level.RELAXED)
    Deal.objects.filter(pk=daily.deal_id).update(taught_chance=0.2, difficulty="hard")
    for piles in (1, 6, 45):
        play_daily(make_player(), daily, piles)
    play_daily(make_player(), twin, 5)
    assert counting.count_dailies() == {"classic": [], "relaxed": []}
    clock.move_to(daily.closes_at)
    take_census()
    classic, relaxed = difficulty.comparisons(Census.objects.get())
    assert classic.outcomes == [difficulty.Outcome(0.2, "hard", 2, 1)]
    assert relaxed.outcomes == [difficulty.Outcome(0.92, "medium", 1, 1)]
    assert not any(band.is_telling for band in classic.bands)


@pytest.mark.parametrize(
    ("real", "results", "verdict"),
    [
        (range(9), 10, "Too few to tell"),
        (range(10), 9, "Too few to tell"),
        (range(10), 10, "were harder for people. The correlation is 1.00 over 10"),
        (range(10, 0, -1), 10, "were easier for people"),
        (
            [3, 1, 4, 1, 5, 9, 2, 6, 5, 3],
            10,
            "No clear link between the estimate and how people did. The correlation is 0.33 over"
            " 10 dailies (95% interval -0.37 to 0.80).",
        ),
        ([4] * 10, 10, "too alike"),
    ],
)
def test_the_verdict_says_no_more_than_the_figures_do(real, results, verdict):
    outcomes = [
        difficulty.Outcome(1 - n / 10, "easy", results, results - lost)
        for n, lost in enumerate(real)
    ]
    assert verdict in difficulty.Comparison(Level.CLASSIC, outcomes).verdict


def test_the_first_page_reads_only_the_count(owner, django_assert_max_num_queries):
    assert "has not counted" in owner.get("/admin/").text
    take_census()
    assert "Nobody has played" in owner.get("/admin/").text
    begin(make_player(), 1)
    take_census()
    with django_assert_max_num_queries(30) as queries:
        page = owner.get("/admin/").text
    assert "Last full day 1 " in visible_text(page)
    assert "Too few to tell" in page
    assert not any("play_game" in query["sql"] for query in queries)


def test_a_curator_sees_only_the_difficulty_and_a_moderator_neither():
    take_census()
    for role, sections in (("Curator", [False, True]), ("Moderator", [False, False])):
        page = staff(role, role).get("/admin/").text
        assert [f'id="{name}"' in page for name in ("audience", "difficulty")] == sections


def test_a_voided_result_is_no_win_in_the_figures_or_the_calendar(clock):
    daily = make_daily()
    Flag.objects.create(entry=play_daily(make_player("cheat"), daily, 1).entry, state="void")
    Flag.objects.create(entry=play_daily(make_player("fair"), daily, 6).entry, state="cleared")
    play_daily(make_player(), daily, 6)
    clock.move_to(daily.closes_at)
    (counted,) = counting.count_dailies()["classic"]
    assert (counted["results"], counted["wins"]) == (2, 0)
    assert outcomes([daily])[daily.pk].piles == {6: 2}
