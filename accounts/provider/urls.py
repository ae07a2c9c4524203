"""The names with underscores are allauth's, whose views redirect to them."""

from django.urls import path

from accounts.provider import views
from accounts.provider.views import if_offered
from common.limits import limited

choose_name = limited("signup", views.ChooseName.as_view())

urlpatterns = [
    path("", if_offered(views.link), name="socialaccount_connections"),
    path("login/", if_offered(views.sign_in), name="provider-sign-in"),
    path("confirm/", if_offered(views.confirm), name="provider-confirm"),
    path("signup/", if_offered(choose_name), name="socialaccount_signup"),
    path("callback/", if_offered(views.callback), name="openid_connect_callback"),
]
