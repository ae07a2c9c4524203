from django.urls import path

from game.play.pages.review import views

urlpatterns = [
    path("games/<uuid:game_id>/review/", views.review, name="review"),
    path("games/<uuid:game_id>/play-on/", views.play_on_from_review, name="play-on"),
    path("games/<uuid:game_id>/solution/", views.game_solution, name="game-solution"),
    path("daily/<day:day>/<level:level>/solution/", views.daily_solution, name="daily-solution"),
]
