import pytest

from common.refusals import Unavailable
from game.puzzles import stocking, tasks
from game.puzzles.attempts import give_up, start_rated_puzzle
from game.puzzles.bands import BAND_WIDTH, BANDS
from game.puzzles.models import Attempt, BandOffset, Puzzle
from game.puzzles.stock import unrated_rows
from game.ratings.models import Pool, Rating
from game.solver.exact import odds_of
from tests.helpers import at_once, make_player
from tests.puzzles.builders import make_puzzle, solve

pytestmark = pytest.mark.django_db


@pytest.fixture
def small_stock(monkeypatch):
    monkeypatch.setattr(stocking, "STOCK", dict.fromkeys(BANDS, 2))
    while stocking.stock_some():
        pass


def rated_player(mean):
    player = make_player()
    Rating.objects.create(player=player, pool=Pool.PUZZLES, mean=mean, spread=60, played=50)
    return player


def stocked():
    return Puzzle.objects.filter(state=Puzzle.State.STOCKED).order_by("band")


def test_workers_stock_each_band_and_replace_what_is_dealt(small_stock):
    for puzzle in stocked():
        band, deal = BANDS[puzzle.band], puzzle.deal
        assert (deal.size, len(deal.row.replay(deal.solution))) == (band.size, 1)
        assert puzzle.chance == odds_of(deal.row).chance
        assert abs(puzzle.rating - band.rating) <= BAND_WIDTH / 2
    start_rated_puzzle(rated_player(1100))
    assert stocked().count() == 2 * len(BANDS) - 1
    tasks.fill_puzzles()
    assert [each.band for each in stocked()] == sorted([*range(len(BANDS))] * 2)


@pytest.mark.parametrize(("mean", "expected"), [(1050, 1000), (1700, 1600), (3000, 1900)])
def test_the_next_puzzle_is_near_the_players_rating(mean, expected):
    for each in range(700, 2000, 300):
        make_puzzle(each)
    assert start_rated_puzzle(rated_player(mean)).deal.puzzle.rating == expected


def test_a_bands_offset_counts_in_the_choice_and_in_the_rows_rating():
    underrated, _ = make_puzzle(720), make_puzzle(940)
    BandOffset.objects.create(band=0, points=300)
    dealt = start_rated_puzzle(rated_player(1080)).deal
    assert Puzzle.objects.values_list("pk", "rating").get(deal=dealt) == (underrated.pk, 1020)


def test_a_newcomer_starts_with_the_easiest():
    _, easiest = make_puzzle(940), make_puzzle(650)
    assert start_rated_puzzle(make_player()).deal == easiest.deal


@pytest.mark.django_db(transaction=True)
def test_a_class_that_starts_at_once_gets_a_row_each_and_none_is_ever_dealt_again():
    stocking.add_rows(stocking.find_rows(BANDS[0], 12))
    players = [make_player() for _ in range(12)]
    games = at_once(*[lambda player=player: start_rated_puzzle(player) for player in players])
    assert len({game.deal.cards for game in games}) == 12
    solve(games[0])
    give_up(games[1].player, games[1].id)
    games[2].player.delete()
    with pytest.raises(Unavailable):
        start_rated_puzzle(make_player())


def test_cards_that_come_up_a_second_time_are_not_stocked():
    found = stocking.find_rows(BANDS[0], 2)
    stocking.add_rows(found[:1])
    start_rated_puzzle(make_player())
    assert [each.deal.row for each in stocking.add_rows(found * 2)] == [found[1].row]


def test_with_no_stock_the_page_says_so_and_stores_no_try(client):
    assert "still being solved" in client.post("/puzzles/", follow=True).text
    assert not Attempt.objects.exists()


def test_unrated_rows_are_twenty_on_which_nobody_can_be_rated(small_stock):
    game = start_rated_puzzle(make_player())
    given = {each.deal for each in unrated_rows()}
    dealt = {start_rated_puzzle(make_player()).deal for _ in stocked()}
    assert len(given) == 20
    assert not given & {game.deal, *dealt}
    assert all(len(deal.row.replay(deal.solution)) == 1 for deal in given)


def test_a_new_site_has_rows_of_every_band_and_unrated_ones_before_its_stock_is_full(monkeypatch):
    monkeypatch.setattr(stocking, "BATCH", 1)
    for _ in range(len(BANDS) + 1):
        assert stocking.stock_some()
    assert [each.band for each in stocked()] == [band.number for band in BANDS]
    assert len(unrated_rows()) == 20
