from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", page, name="home"),
    path("relaxed/", page, name="relaxed"),
    path("daily/<day:day>/<level:level>/", page, name="daily"),
    path("games/<uuid:game_id>/", page, name="game"),
    path("practice/", page, name="practice"),
    path("preferences/", page, name="preferences"),
]
