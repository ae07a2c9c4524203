from django.urls import path

from game.runs import views

urlpatterns = [
    path("runs/", views.start, name="runs"),
    path("runs/<uuid:run_id>/", views.table, name="run"),
    path("runs/<uuid:run_id>/skip/", views.skip, name="skip-row"),
    path("runs/<uuid:run_id>/again/", views.try_again, name="missed-row"),
]
