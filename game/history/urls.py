from django.urls import path

from game.history import archive, views

urlpatterns = [
    path("archive/", archive.archive, name="archive"),
    path("archive/<level:level>/<int:year>/<int:month>/", archive.archive, name="archive-month"),
    path("archive/series/<day:day>/<level:level>/", archive.series, name="series"),
    path("bests/", views.bests, name="bests"),
    path("games/", views.saved_games, name="saved-games"),
    path("games/<uuid:game_id>/share/", views.share_game, name="share-game"),
    path("games/<uuid:game_id>/remove/", views.remove_game, name="remove-game"),
    path("deals/<slug:deal_code>/<slug:share_code>/", views.shared_deal, name="shared-deal"),
]
