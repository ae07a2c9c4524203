from django.urls import path

from accordion_site.privacy import views

urlpatterns = [
    path("accounts/", views.overview, name="account-settings"),
    path("accounts/data/", views.download, name="account-download"),
    path("accounts/delete/", views.delete, name="account-delete"),
    path("privacy/", views.privacy_page, name="privacy"),
]
