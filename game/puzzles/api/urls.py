from django.urls import path

from game.puzzles.api import views

urlpatterns = [
    path("puzzles/", views.puzzles, name="puzzles"),
    path("puzzles/mistakes/", views.mistakes, name="mistakes"),
    path("games/<uuid:game_id>/puzzle/", views.attempt, name="puzzle"),
    path("games/<uuid:game_id>/give-up/", views.give_up, name="give-up-puzzle"),
]
