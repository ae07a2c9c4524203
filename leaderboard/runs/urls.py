from django.urls import path

from leaderboard.runs.views import run_board

urlpatterns = [
    path("", run_board, name="run-board"),
    path("<day:day>/", run_board, name="day-run-board"),
    path("week/<day:day>/", run_board, {"span": "week"}, name="week-run-board"),
    path("all-time/", run_board, {"span": "all-time"}, name="all-time-run-board"),
]
