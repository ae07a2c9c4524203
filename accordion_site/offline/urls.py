from django.urls import path

from accordion_site.offline import views

urlpatterns = [
    path("sw.js", views.worker, name="service-worker"),
]
