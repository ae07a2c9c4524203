"""The names are allauth's, whose views redirect to them."""

from allauth.mfa.recovery_codes import views as codes
from allauth.mfa.totp.views import deactivate_totp
from allauth.mfa.webauthn.views import RemoveWebAuthnView
from django.urls import path, reverse_lazy

from accounts.confirming import confirmed
from accounts.factors import views
from common.limits import limited

remove_passkey = RemoveWebAuthnView.as_view(success_url=reverse_lazy("mfa_index"))

urlpatterns = [
    path("", views.overview, name="mfa_index"),
    path("check/", views.SecondStep.as_view(), name="mfa_authenticate"),
    path("passkey/", limited("login", views.PasskeySignIn.as_view()), name="mfa_login_webauthn"),
    path("passkeys/add/", confirmed(views.AddPasskey.as_view()), name="mfa_add_webauthn"),
    path("passkeys/<int:pk>/remove/", confirmed(remove_passkey), name="mfa_remove_webauthn"),
    path("app/add/", confirmed(views.AddApp.as_view()), name="mfa_activate_totp"),
    path("app/remove/", confirmed(deactivate_totp), name="mfa_deactivate_totp"),
    path("codes/", confirmed(codes.view_recovery_codes), name="mfa_view_recovery_codes"),
    path(
        "codes/new/", confirmed(codes.generate_recovery_codes), name="mfa_generate_recovery_codes"
    ),
    path(
        "codes/file/", confirmed(codes.download_recovery_codes), name="mfa_download_recovery_codes"
    ),
]
