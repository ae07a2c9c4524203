from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("accordion_site.offline.urls")),
    path("api/", include("accordion_site.api.urls")),
    path("", include("game.play.urls")),
    path("", include("game.coach.urls")),
    path("", include("game.history.urls")),
    path("", include("game.guide.urls")),
    path("", include("game.puzzles.urls")),
    path("", include("game.runs.urls")),
    path("", include("game.featured.urls")),
    path("", include("game.races.urls")),
    path("", include("leaderboard.urls")),
    path("", include("accounts.urls")),
    path("", include("accordion_site.privacy.urls")),
    path("", include("accordion_site.owner.urls")),
    path("", include("accordion_site.publishing.urls")),
    path("admin/", admin.site.urls),
]

handler500 = "accordion_site.stack.views.server_error"
