import secrets
from contextlib import suppress
from typing import Any, cast

from allauth.account.utils import passthrough_next_redirect_url
from allauth.mfa.adapter import get_adapter
from allauth.mfa.base import views as base
from allauth.mfa.models import Authenticator
from allauth.mfa.totp import views as totp
from allauth.mfa.webauthn import views as webauthn
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credentials import end_sessions, factors_of
from accounts.factors.encryption import keep_pending, read_pending
from accounts.factors.forms import NEW_APP_SECRET
from accounts.locks import lock_accounts
from accounts.models import User
from common.form_keys import is_key_used, use_key
from common.limits import spend
from common.refusals import Illegal

Type = Authenticator.Type
_NEW_SEED = "new_recovery_seed"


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
    """A mixin for the pages that add a passkey or an app.

    The first factor's page shows the recovery codes beforehand, because the reply to its form may
    never arrive. That factor ends the account's other sessions, none of which has given it.
    """

    request: HttpRequest

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def get_context_data(self, **context: Any) -> Any:
        # allauth would build a passkey's form again, and check a spent challenge.
        context = {**super().get_context_data(**context), **context}  # type: ignore[misc]
        if not factors_of(self.user).exists():
            seed = keep_pending(self.request.session, _NEW_SEED, secrets.token_hex(40))
            context["first_codes"] = _recovery_codes(self.user, seed).wrap().get_unused_codes()
        return context

    def post(self, request: HttpRequest) -> Any:
        if is_key_used(request):
            return redirect("mfa_index")
        return super().post(request)  # type: ignore[misc]

    @transaction.atomic
    def form_valid(self, form: Any) -> Any:
        lock_accounts(self.user.pk)
        is_first = not factors_of(self.user).exists()
        seed = read_pending(self.request.session, _NEW_SEED)
        if is_first and not seed:  # The page is from when there was another factor.
            messages.warning(self.request, _("First, save your recovery codes"))
            return redirect(self.request.path)
        if not use_key(self.request):
            return redirect("mfa_index")
        self.request.session.pop(_NEW_SEED, None)
        if not (is_first and seed):
            return super().form_valid(form)  # type: ignore[misc]
        _recovery_codes(self.user, seed).save()
        super().form_valid(form)  # type: ignore[misc]
        end_sessions(self.user)
        update_session_auth_hash(self.request, self.user)
        return redirect("mfa_view_recovery_codes")


def _recovery_codes(user: User, seed: str) -> Authenticator:
    data = {"seed": get_adapter().encrypt(seed), "used_mask": 0}
    return Authenticator(user=user, type=Type.RECOVERY_CODES, data=data)


class AddPasskey(AddsFactor, webauthn.AddWebAuthnView):  # type: ignore[misc]
    pass


class AddApp(AddsFactor, totp.ActivateTOTPView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        self.request.session.pop(NEW_APP_SECRET, None)
        return response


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
