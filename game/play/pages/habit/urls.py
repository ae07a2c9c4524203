from django.urls import path
from django.views.generic import TemplateView

from game.play.pages.habit import archive, friends, records, tutorial, visits

urlpatterns = [
    path("tutorial/", tutorial.tutorial, name="tutorial"),
    path("tutorial/<int:number>/", tutorial.tutorial, name="lesson"),
    path("tutorial/skip/", tutorial.skip, name="skip-tutorial"),
    path(
        "how-to-play/",
        TemplateView.as_view(template_name="habit/how_to_play.html"),
        name="how-to-play",
    ),
    path(
        "questions/", TemplateView.as_view(template_name="habit/questions.html"), name="questions"
    ),
    path("tips/", TemplateView.as_view(template_name="habit/tips.html"), name="tips"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<level:level>/<int:year>/<int:month>/", archive.archive, name="archive-month"),
    path("bests/", records.bests, name="bests"),
    path("games/", records.saved_games, name="saved-games"),
    path("games/<uuid:game_id>/share/", friends.share_game, name="share-game"),
    path("deals/<slug:deal_code>/<slug:share_code>/", friends.shared_deal, name="shared-deal"),
    path("clock/", visits.clock, name="clock"),
    path("manifest.webmanifest", visits.manifest, name="manifest"),
]
