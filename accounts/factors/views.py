from contextlib import suppress
from typing import Any, cast

from allauth.account.utils import passthrough_next_redirect_url
from allauth.mfa.base import views as base
from allauth.mfa.models import Authenticator
from allauth.mfa.totp import views as totp
from allauth.mfa.webauthn import views as webauthn
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credentials import end_sessions, factors_of
from accounts.factors.forms import NEW_APP_SECRET
from accounts.models import User
from common.limits import spend
from common.refusals import Illegal

Type = Authenticator.Type


@require_safe
@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    factors = factors_of(cast(User, request.user))
    codes, codes_left = factors.filter(type=Type.RECOVERY_CODES).first(), 0
    with suppress(Illegal):  # Codes that cannot be read are as good as used.
        codes_left = len(codes.wrap().get_unused_codes()) if codes else 0
    context = {
        "passkeys": factors.filter(type=Type.WEBAUTHN),
        "app": factors.filter(type=Type.TOTP).first(),
        "codes_left": codes_left,
    }
    return render(request, "mfa/index.html", context)


class AddsFactor:
    """The first factor ends the account's other sessions, none of which has given it."""

    request: HttpRequest

    @transaction.atomic
    def form_valid(self, form: Any) -> Any:
        user = cast(User, self.request.user)
        is_first = not factors_of(user).exists()
        response = super().form_valid(form)  # type: ignore[misc]
        if is_first:
            end_sessions(user)
            update_session_auth_hash(self.request, user)
        return response


class AddPasskey(AddsFactor, webauthn.AddWebAuthnView):  # type: ignore[misc]
    def get_context_data(self, **context: Any) -> Any:
        """allauth would build the form again, and check a spent challenge."""
        return {**super().get_context_data(), **context}


class AddApp(AddsFactor, totp.ActivateTOTPView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        del self.request.session[NEW_APP_SECRET]
        return super().form_valid(form)


class SecondStep(base.AuthenticateView):  # type: ignore[misc]
    def get_context_data(self, **context: Any) -> Any:
        context = super().get_context_data(**context)
        types = factors_of(context["form"].user).values_list("type", flat=True)
        return {**context, "has_app": Type.TOTP in types, "has_passkey": Type.WEBAUTHN in types}


class PasskeySignIn(webauthn.LoginWebAuthnView):  # type: ignore[misc]
    def get(self, request: HttpRequest) -> Any:
        """Each challenge is kept in a session, so asking for one counts as an attempt."""
        spend(request, "login")
        return super().get(request)

    def form_invalid(self, form: Any) -> HttpResponse:
        message = _("That passkey was not accepted. Try again, or sign in another way.")
        messages.error(self.request, message)
        page = passthrough_next_redirect_url(self.request, reverse("account_login"), "next")
        return HttpResponseRedirect(page)
