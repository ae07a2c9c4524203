from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import confirming, entrance, renaming, views
from common.limits import limited

# allauth's pages are named one by one, because most of its others have no use here.
accounts = [
    path("signup/", limited("signup", entrance.SignUp.as_view()), name="account_signup"),
    path("login/", limited("login", allauth.login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/reset/", entrance.AskReset.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        limited("reset_password_from_key", entrance.Reset.as_view()),
        name="account_reset_password_from_key",
    ),
    path("password/", views.change_password, name="account-password"),
    path("confirm/", confirming.confirm, name="account-confirm"),
    path("name/", renaming.change_name, name="account-name"),
    path("factors/", include("accounts.factors.urls")),
    path("oidc/", include("accounts.provider.urls")),
    path("email/", views.change_email, name="account-email"),
    path("tokens/", views.tokens, name="account-tokens"),
    path("tokens/<slug:key>/revoke/", views.revoke_token, name="account-revoke-token"),
]

urlpatterns = [
    path("accounts/", include(accounts)),
    # The admin's own page would neither limit guesses nor revoke tokens.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account-password")),
]
