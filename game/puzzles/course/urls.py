from django.urls import path

from game.puzzles.course import views

urlpatterns = [
    path("", views.course, name="course"),
    path("<slug:slug>/", views.drill, name="course-lesson"),
    path("<slug:slug>/<int:number>/", views.drill, name="course-drill"),
]
