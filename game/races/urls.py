from django.urls import path

from game.races.views import buttons, challenge, events, race, results, start, table

_ROUND = "races/<slug:code>/rounds/<int:number>"

urlpatterns = [
    path("races/", start.races, name="races"),
    path("races/schedule/", events.schedule, name="race-schedule"),
    path("races/weekly/<int:weekly_id>/events.ics", events.weekly_calendar, name="weekly-calendar"),
    path("races/weekly/<int:weekly_id>/stop/", events.stop_weekly, name="weekly-stop"),
    # A crowd asks for these at once, so the middleware looks up no player under this prefix.
    path("races/live/<slug:code>/<slug:key>/", race.pulse, name="race-pulse"),
    path("races/live/<slug:code>/<int:number>/<slug:key>/", table.cards, name="round-cards"),
    path("races/<slug:code>/", race.race, name="race"),
    path("races/<slug:code>/do/", buttons.act_on_race, name="race-do"),
    path("races/<slug:code>/screen/", race.screen, name="race-screen"),
    path("races/<slug:code>/event.ics", events.race_calendar, name="race-calendar"),
    path("races/<slug:code>/results.csv", results.results_file, name="race-results"),
    path(f"{_ROUND}/act/", table.act_in_round, name="round-act"),
    path(f"{_ROUND}/replay/<int:racer_id>/", results.replay, name="round-replay"),
    path("challenges/<slug:code>/", challenge.challenge, name="challenge"),
    path("challenges/<slug:code>/play/", challenge.table, name="challenge-table"),
    path(
        "challenges/<slug:code>/replay/<int:challenger_id>/",
        challenge.replay,
        name="challenge-replay",
    ),
]
