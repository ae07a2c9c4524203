import pytest

from tests.helpers import make_player


@pytest.fixture
def player(client, clock):
    """An account, signed in."""
    player = make_player("player1")
    client.force_login(player.user)
    return player
