from django.urls import path

from game.races.api import views

urlpatterns = [
    path("races/", views.races, name="races"),
    path("races/now/", views.race_now, name="race-now"),
    path("races/<slug:code>/", views.race, name="race"),
    path("races/<slug:code>/join/", views.join, name="race-join"),
    path("races/<slug:code>/start/", views.start, name="race-start"),
    path("races/<slug:code>/end-round/", views.end_round, name="race-end-round"),
    path("races/<slug:code>/give-up/", views.give_up, name="race-give-up"),
    path("races/<slug:code>/leave/", views.leave, name="race-leave"),
    path("races/<slug:code>/rival/", views.rival, name="race-rival"),
    path("challenges/", views.new_challenge, name="challenges"),
    path("challenges/<slug:code>/", views.challenge, name="challenge"),
    path("challenges/<slug:code>/start/", views.start_challenge, name="challenge-start"),
]
