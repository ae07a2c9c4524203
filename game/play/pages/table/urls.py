from django.urls import path

from game.play.pages.table import acting, choosing, looking
from game.rules import Level

urlpatterns = [
    path("games/<uuid:game_id>/act/", acting.act_on_game, name="game-act"),
    path("games/<uuid:game_id>/", looking.game, name="game"),
    path("games/<uuid:game_id>/again/", choosing.play_again, name="game-again"),
    path("", looking.front, {"level": Level.CLASSIC}, name="home"),
    path("relaxed/", looking.front, {"level": Level.RELAXED}, name="relaxed"),
    path("daily/<day:day>/<level:level>/", looking.daily, name="daily"),
    path("daily/<day:day>/<level:level>/act/", acting.act_on_daily, name="daily-act"),
    path("practice/", choosing.practice, name="practice"),
    path("preferences/", choosing.preferences, name="preferences"),
    path("preferences/mark-movable/", choosing.mark_movable, name="mark-movable"),
]
