from django.urls import path

from game.play.api import views
from game.rules import REDO, RESTART, UNDO

undo = views.step(UNDO, "Step back one move. It counts as a takeback.")
redo = views.step(REDO, "Make an undone move again.")
restart = views.step(RESTART, "Go back to the deal. Each move stepped back counts as a takeback.")

urlpatterns = [
    path("dailies/<day:day>/<level:level>/", views.daily, name="daily"),
    path("games/", views.games, name="games"),
    path("games/<uuid:game_id>/", views.game, name="game"),
    path("games/<uuid:game_id>/moves/", views.move, name="moves"),
    path("games/<uuid:game_id>/undo/", undo, name="undo"),
    path("games/<uuid:game_id>/redo/", redo, name="redo"),
    path("games/<uuid:game_id>/restart/", restart, name="restart"),
]
