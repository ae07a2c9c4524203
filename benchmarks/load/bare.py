"""The yardstick: a view that only loads the session, locks and updates a row, and renders."""

from django.db import transaction
from django.urls import path
from game.play.pages.table.replies import render_board

from accordion_site import urls
from game.play.models import Game


def bare_move(request, game_id):
    request.session.load()
    with transaction.atomic():
        games = Game.objects.select_related("deal", "daily", "result")
        game = games.select_for_update(of=["self"]).get(pk=game_id)
        game.cursor = int(request.POST["cursor"])
        game.save(update_fields=["cursor"])
    # The board that the real move drew at this point, with no look-up of the player.
    game.moves, request.player = game.moves_made, None
    return render_board(request, game)


urlpatterns = [*urls.urlpatterns, path("games/<uuid:game_id>/bare/", bare_move)]
