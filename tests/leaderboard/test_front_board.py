"""`/leaderboard/` opens on the daily that the visitor has just played."""

from tests.helpers import NOON, make_daily, make_player, play_daily


def test_it_follows_the_level_last_played(client, db, time_machine):
    time_machine.move_to(NOON)
    classic, relaxed, ada = make_daily(), make_daily(level="relaxed"), make_player("ada")
    client.force_login(ada.user)
    assert client.get("/leaderboard/").context["daily"] == classic

    for daily in (relaxed, classic):
        time_machine.shift(60)
        play_daily(ada, daily, 40)
        assert client.get("/leaderboard/").context["daily"] == daily


def test_the_table_and_the_board_list_the_levels_in_one_order(client, db):
    make_daily()
    for page in (client.get("/classic/").text, client.get("/leaderboard/").text):
        switch = page[page.index('aria-label="Level"') :]
        assert switch.index("Classic") < switch.index("Relaxed")
