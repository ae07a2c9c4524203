from django.urls import path

from game.coach import views

urlpatterns = [
    path("games/<uuid:game_id>/hint/", views.hint, name="game-hint"),
    path("daily/<day:day>/<level:level>/hint/", views.hint, name="daily-hint"),
    path("games/<uuid:game_id>/review/", views.review, name="review"),
    path("games/<uuid:game_id>/review/try/", views.question, name="review-question"),
    path("games/<uuid:game_id>/review/<int:number>/", views.way_to_win, name="review-win"),
    path("games/<uuid:game_id>/play-on/", views.play_on_from_review, name="play-on"),
    path("games/<uuid:game_id>/solution/", views.solution, name="game-solution"),
    path("daily/<day:day>/<level:level>/solution/", views.solution, name="daily-solution"),
]
