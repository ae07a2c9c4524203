"""Memory and time for a long-standing player's download and deletion.

./run test benchmarks/personal_data.py -s -n 0
"""

import time

import psutil
from django.db import connection

from accordion_site.privacy.data import delete_account
from game.play.models import Game
from tests.conftest import django_db_modify_db_settings, servers  # noqa: F401
from tests.helpers import make_deal, make_player

GAMES, ACTIONS = 5000, 60


def test_a_player_with_5000_games(client, db):
    player, deal = make_player("ann"), make_deal()
    client.force_login(player.user)
    client.get("/accounts/data/")
    for _ in range(GAMES // 100):
        Game.objects.bulk_create(
            Game(player=player, deal=deal, kind=Game.Kind.PRACTICE) for _ in range(100)
        )
    with connection.cursor() as cursor:
        cursor.execute(
            """
            INSERT INTO play_action (game_id, version, kind, move, cursor, at)
            SELECT id, step, 'move', '7H>7C', 1, now()
            FROM play_game, generate_series(1, %s) step
            """,
            [ACTIONS],
        )
        cursor.execute("ANALYZE")

    process, start = psutil.Process(), time.process_time()
    usual = peak = process.memory_info().rss
    size = 0
    for piece in client.get("/accounts/data/").streaming_content:
        size, peak = size + len(piece), max(peak, process.memory_info().rss)
    print(f"\nDownload: {size / 1e6:.0f} MB, {time.process_time() - start:.1f} s of CPU,", end=" ")
    print(f"{(peak - usual) / 1e6:.1f} MB more than usual")
    assert peak - usual < 50e6

    start = time.process_time()
    delete_account(player.user)
    print(f"Deletion: {time.process_time() - start:.1f} s of CPU")
