from django.shortcuts import render
from django.urls import path

urlpatterns = [
    path(route, render, {"template_name": "habit/page.html"}, name=name)
    for route, name in [
        ("how-to-play/", "how-to-play"),
        ("tutorial/", "tutorial"),
        ("questions/", "questions"),
        ("tips/", "tips"),
        ("archive/", "archive"),
        ("bests/", "bests"),
        ("games/", "saved-games"),
    ]
]
urlpatterns += [
    path(
        "games/<uuid:game_id>/share/",
        lambda request, game_id: render(request, "habit/page.html"),
        name="share-game",
    ),
]
