from django.urls import path
from django.views.generic import TemplateView

from game.guide import tutorial

urlpatterns = [
    path("tutorial/", tutorial.tutorial, name="tutorial"),
    path("tutorial/<int:number>/", tutorial.tutorial, name="lesson"),
    path("tutorial/skip/", tutorial.skip, name="skip-tutorial"),
    path(
        "how-to-play/",
        TemplateView.as_view(template_name="guide/how_to_play.html"),
        name="how-to-play",
    ),
    path(
        "questions/", TemplateView.as_view(template_name="guide/questions.html"), name="questions"
    ),
    path("tips/", TemplateView.as_view(template_name="guide/tips.html"), name="tips"),
]
