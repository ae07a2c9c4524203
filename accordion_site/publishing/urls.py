from django.urls import path

from accordion_site.publishing import feed, previews

urlpatterns = [
    path("feed.atom", feed.feed, name="feed"),
    path("daily/<day:day>/<level:level>/preview.png", previews.picture, name="daily-picture"),
]
