"""The yardstick: a view that only loads the session, locks and updates a row, and renders."""

from django.db import transaction
from django.urls import path

from accordion_site import urls
from game.play.models import Game
from game.play.table.rendering import render_position
from game.rules import format_line, parse_line


def bare_move(request, game_id):
    request.session.load()
    with transaction.atomic():
        games = Game.objects.select_related("deal__contest__daily", "entry")
        game = games.select_for_update(of=["self"]).get(pk=game_id)
        game.cursor = int(request.POST["cursor"])
        game.save(update_fields=["cursor"])
    # The position that the real move drew at this point, with no look-up of the player or of help.
    game.line = format_line(parse_line(game.line)[: game.cursor])
    game.assisted, request.player = False, None
    return render_position(request, game)


urlpatterns = [*urls.urlpatterns, path("games/<uuid:game_id>/bare/", bare_move)]
handler500 = urls.handler500
