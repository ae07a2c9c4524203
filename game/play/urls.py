from django.urls import path

from game.play.table import commands, practice, preferences, views
from game.rules import Level

urlpatterns = [
    path("games/<uuid:game_id>/act/", commands.act_on_game, name="game-act"),
    path("games/<uuid:game_id>/", views.game, name="game"),
    path("games/<uuid:game_id>/again/", practice.play_again, name="game-again"),
    path("", views.front, name="home"),
    path("classic/", views.front, {"level": Level.CLASSIC}, name="classic"),
    path("relaxed/", views.front, {"level": Level.RELAXED}, name="relaxed"),
    path("daily/<day:day>/<level:level>/", views.daily, name="daily"),
    path("daily/<day:day>/<level:level>/act/", commands.act_on_game, name="daily-act"),
    path("practice/", practice.practice, name="practice"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("preferences/switch/", preferences.switch, name="switch-preference"),
    path("clock/", views.clock, name="clock"),
]
