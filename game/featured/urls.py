from django.urls import path

from game.featured import views

urlpatterns = [
    path("puzzles/day/<day:day>/", views.play, name="featured-puzzle"),
    path("embed/", views.embed, name="embed"),
]
