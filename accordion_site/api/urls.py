from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from accordion_site.api.errors import unknown_path

v1: list[URLPattern | URLResolver] = [
    path("", include("game.play.api.urls")),
    path("", include("game.coach.api")),
    path("", include("game.history.api")),
    path("", include("game.ratings.api")),
    path("", include("game.puzzles.api.urls")),
    path("", include("game.runs.api")),
    path("", include("game.races.api.urls")),
    path("", include("leaderboard.api.urls")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
]

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api-docs")),
    path("v1/", include((v1, "api"))),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="api-docs"),
    re_path("", unknown_path),
]
