from django.urls import include, path

from leaderboard.api import views
from leaderboard.seasons.models import Period

_DAY = "<day:day>/<level:level>/"

urlpatterns = [
    path("streak/", views.streak, name="streak"),
    path(f"leaderboards/{_DAY}", views.daily, name="daily-board"),
    path(f"leaderboards/week/{_DAY}", views.season(Period.WEEK), name="week-board"),
    path(f"leaderboards/month/{_DAY}", views.season(Period.MONTH), name="month-board"),
    path("leaderboards/all-time/<level:level>/", views.all_time, name="all-time-board"),
    path("leaderboards/runs/", include("leaderboard.runs.api")),
    path("groups/", views.groups, name="groups"),
]
