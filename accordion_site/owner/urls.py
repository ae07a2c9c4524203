from django.urls import path, re_path

from accordion_site.owner import indexing, metrics
from accordion_site.owner.identity import views
from accordion_site.owner.identity.manifest import manifest

urlpatterns = [
    path("about/", views.about, name="about"),
    path("terms/", views.terms, name="terms"),
    path("logo/<slug:digest>/<str:picture>", views.logo, name="logo"),
    re_path(r"^logo/(?P<digits>[0-9a-f]{6})\.css$", views.accent, name="accent"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("robots.txt", indexing.robots, name="robots"),
    path("sitemap.xml", indexing.sitemap, name="sitemap"),
    path("metrics", metrics.metrics, name="metrics"),
]
