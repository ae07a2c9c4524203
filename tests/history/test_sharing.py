import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from game.coach.reviews import play_on
from game.deals.models import Deal
from game.history.picture import squares
from game.history.sharing import outcome, share_text
from game.play.exposures import start_test_play
from game.play.games import get_game, open_contest, practise_deal
from game.play.models import Game, Player
from game.rules import UNDO, Level
from tests.helpers import NOON, give_help, make_daily, make_deal, make_player, play_daily, run
from tests.pages import attribute, elements, texts

pytestmark = pytest.mark.django_db

SITE = "https://cards.example.org"
DAILY_LINK = f"{SITE}/daily/2041-03-04/classic/"


@pytest.fixture(autouse=True)
def _at_noon(time_machine, settings):
    time_machine.move_to(NOON, tick=False)
    settings.PUBLIC_URL = SITE


def go_on(game, piles):
    return run(game, *game.deal.solution[game.cursor : 52 - piles])


def practise(name="sender", piles=48):
    return go_on(practise_deal(make_player(name), make_deal(use=Deal.Use.PRACTICE)), piles)


def link_to(game):
    """As earlier releases made it."""
    return f"/deals/{game.deal.code}/{game.share_code}/?piles={game.best_piles}"


def test_a_daily_shares_its_ranked_result_and_no_card(time_machine):
    game = run(play_daily(make_player(), make_daily(), 50), UNDO)
    time_machine.shift(timedelta(seconds=252))
    assert share_text(go_on(game, 3)).splitlines() == [
        "Accordion #1, Classic",
        "🟩🟩🟩🟩🟩🟩🟩🟩⬜⬜",
        "3 piles · 1 takeback · 4:12",
        DAILY_LINK,
    ]


@pytest.mark.parametrize(
    ("level", "piles", "picture"),
    [
        (Level.CLASSIC, 1, "🟩" * 10 + " 🏆"),
        (Level.RELAXED, 5, "🟩" * 10 + " 🏆"),
        (Level.RELAXED, 8, "🟩" * 7 + "⬜" * 3),
        (Level.CLASSIC, 30, "⬜" * 10),
    ],
)
def test_a_win_fills_its_row_at_either_level(level, piles, picture):
    game = play_daily(make_player(), make_daily(level=level), piles)
    assert share_text(game).splitlines()[1] == picture


def test_a_friend_is_compared_with_what_was_sent_however_the_sender_plays_on(client):
    sent = practise()
    link = link_to(sent)
    give_help(sent)
    sent = go_on(sent, 30)
    assert texts(client.get(link).text, "h1")[0].endswith("got down to 48 piles")
    assert "got down to 30 piles with help" in client.get(link.replace("=48", "=1")).text
    client.post(link)
    go_on(sent, 1)
    game = go_on(Game.objects.get(rival=sent), 47)
    assert "got to <strong>48 piles</strong>" in client.get(f"/games/{game.id}/").text


def test_the_text_tells_the_result_from_what_help_added():
    game = play_daily(make_player(), make_daily(), 4)
    give_help(game)
    assert share_text(go_on(game, 1)).splitlines()[1:4] == [
        "🟩🟩🟩🟩🟩🟩🟩🟨🟨🟨",
        "4 piles · 0 takebacks · 0:00",
        "Then 1 pile with help",
    ]


def test_a_game_helped_from_the_start_claims_no_result():
    game = open_contest(make_player(), make_daily())
    give_help(game)
    assert share_text(go_on(game, 50)).splitlines()[2:] == ["50 piles with help", DAILY_LINK]


def test_playing_on_from_a_review_counts_as_help():
    deal = make_deal(Level.RELAXED, use=Deal.Use.PRACTICE)
    game = go_on(play_on(make_player(), deal, deal.solution[:-1]), 5)
    assert (squares(game), outcome(game)) == ("🟨" * 10, "5 piles with help")


def test_moves_after_the_close_are_not_passed_off_as_the_result(time_machine):
    daily = make_daily()
    game = play_daily(make_player(), daily, 50)
    time_machine.move_to(daily.closes_at)
    lines = share_text(go_on(game, 49)).splitlines()
    assert lines[2:4] == ["50 piles · 0 takebacks · 0:00", "Then 49 piles after the close"]
    assert "50 piles, as practice" in share_text(play_daily(make_player(), daily, 50))


def test_looking_at_a_link_shows_the_result_and_creates_nothing(client):
    sent = practise()
    response = client.get(link_to(sent))
    assert texts(response.text, "h1") == ["sender got down to 48 piles"]
    title = attribute(response.text, "meta", "content", property="og:title")
    assert title == "sender got down to 48 piles. Your turn."
    assert str(sent.id) not in response.text + link_to(sent)
    assert (Player.objects.count(), Game.objects.count(), Session.objects.count()) == (1, 1, 0)


def test_a_friend_plays_the_same_cards_from_the_start_and_resumes_them(client):
    sent = practise()
    address = client.post(link_to(sent)).url
    game = Game.objects.get(rival=sent)
    assert address == f"/games/{game.id}/" == client.post(link_to(sent)).url
    assert (game.row, game.is_ranked, game.assisted) == (sent.deal.row, False, False)
    assert "48 piles" in render_to_string("history/_rival.html", {"game": game})
    assert client.get(f"/games/{sent.id}/share/").status_code == 404


def test_the_sender_goes_back_to_their_own_game(client):
    sent = practise()
    client.force_login(sent.player.user)
    assert client.post(link_to(sent)).url == f"/games/{sent.id}/"


def test_a_link_says_when_its_result_had_help(client):
    sent = practise()
    give_help(sent)
    assert "47 piles with help (48 without)" in client.get(link_to(go_on(sent, 47))).text


def test_a_result_cannot_be_moved_to_other_cards(client):
    good, other = practise("good", 40), practise("other", 51)
    page = client.get(f"/deals/{other.deal.code}/{good.share_code}/?piles=1").text
    assert "Try these cards" in page
    assert "got down to" not in page


def test_a_link_outlives_its_sender_but_their_name_does_not(client):
    sent = practise("leaver")
    link = link_to(sent)
    client.post(link)
    sent.player.user.delete()
    page = client.get(link).text
    assert "Try these cards" in page
    assert "leaver" not in page
    game = Game.objects.get()
    assert not render_to_string("history/_rival.html", {"game": game}).strip()
    assert client.post(link).url == f"/games/{game.id}/"


def test_a_senders_name_stays_text(client):
    page = client.get(link_to(practise('"><i>x'))).text
    assert "<i>x" not in page
    assert "&quot;&gt;&lt;i&gt;x got down" in page


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("kind", ["open", "yesterday", "future", "reserved", "pool"])
def test_a_link_never_opens_a_protected_deal(client, time_machine, kind, method):
    time_machine.shift(timedelta(seconds=-1))
    days = {"open": 0, "yesterday": -1, "future": 1}
    if kind in days:
        deal = make_daily(NOON.date() + timedelta(days=days[kind])).deal
    else:
        deal = make_deal(use=kind)
    response = getattr(client, method)(f"/deals/{deal.code}/anything/")
    assert response.status_code == 403
    assert deal.row.tops[0].name not in response.text
    assert not Player.objects.exists()


def test_an_unknown_deal_is_not_found(client):
    assert client.get("/deals/nothing/nothing/").status_code == 404


def test_a_curators_test_game_cannot_be_shared(client):
    user = make_player("curator").user
    game = start_test_play(user.pk, make_daily(NOON.date() + timedelta(days=1)).deal)
    client.force_login(user)
    assert client.get(f"/games/{game.id}/share/").status_code == 403
    assert not render_to_string("history/_share.html", {"game": game}).strip()


def test_practice_makes_no_link_and_its_ending_offers_a_challenge(client):
    game = practise(piles=1)
    client.force_login(game.player.user)
    page = client.get(f"/games/{game.id}/").text
    assert game.share_code not in page
    assert elements(page, "a", href="/races/#challenge")


def test_the_pieces_beside_the_table_cost_an_ordinary_game_no_query(django_assert_num_queries):
    played = play_daily(make_player(), make_daily(), 51)
    game = get_game(played.player, played.id)
    with django_assert_num_queries(0):
        for name in ("site/_head", "history/_rival", "table/_next_daily"):
            render_to_string(f"{name}.html", {"game": game})


def test_a_link_does_not_wash_out_help_taken_on_the_same_cards(client):
    sent, friend = practise(), make_player("friend")
    give_help(practise_deal(friend, sent.deal))
    client.force_login(friend.user)
    client.post(link_to(sent))
    assert Game.objects.get(rival=sent).assisted


@pytest.mark.parametrize(("piles", "words"), [(49, []), (48, ["matched"]), (47, ["beat"])])
def test_a_friend_hears_how_they_compare(piles, words):
    sent = practise()
    game = go_on(practise_deal(make_player(), sent.deal, rival=sent), piles)
    ending = render_to_string("table/_ending.html", {"game": game})
    assert re.findall(r"You (\w+) the", ending) == words


def test_a_move_against_a_friend_costs_no_more_queries_than_any_other(client):
    sent, friend = practise(), make_player("friend")
    client.force_login(friend.user)
    client.get("/games/")
    costs = []
    for rival in (None, sent):
        game = practise_deal(friend, sent.deal, rival=rival)
        fields = {"move": str(sent.deal.solution[0]), "version": 0}
        with CaptureQueriesContext(connection) as queries:
            reply = client.post(f"/games/{game.id}/act/", fields, headers={"HX-Request": "true"})
        assert reply.status_code == 200
        costs.append(len(queries))
    assert costs[0] == costs[1]


def test_a_shared_link_is_one_that_another_device_can_follow(client, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "http://127.0.0.1:8000", ["den"]
    player, daily = make_player("ann"), make_daily()
    game = play_daily(player, daily, 1)
    client.force_login(player.user)
    page = client.get(f"/games/{game.id}/", headers={"Host": "den:8000"}, follow=True).text
    assert f"http://den:8000/daily/{daily.date}/classic/</pre>" in page
