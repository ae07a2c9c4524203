from django.urls import URLPattern, URLResolver, include, path

from game.puzzles import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("puzzles/", views.puzzles, name="puzzles"),
    path("puzzles/progress/", views.progress, name="puzzle-progress"),
    path("puzzles/mistakes/", views.mistakes, name="mistakes"),
    path("puzzles/<slug:code>/", views.shared_puzzle, name="shared-puzzle"),
    path("games/<uuid:game_id>/give-up/", views.give_up, name="give-up-puzzle"),
    path("course/", include("game.puzzles.course.urls")),
]
