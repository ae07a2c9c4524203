"""Every way into an account: its password, second factors, email, reset links, tokens and roles."""

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import ngettext
from knox.models import AuthToken

from accounts.models import User
from common.refusals import Illegal

MAX_TOKENS = 10


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Whoever knew the old one may have made a token, so tokens end with it, as sessions do."""
    user.set_password(password)
    user.save(update_fields=["password"])
    tokens_of(user).delete()


def end_sessions(user: User) -> None:
    User.objects.filter(pk=user.pk).update(session_generation=F("session_generation") + 1)
    user.refresh_from_db(fields=["session_generation"])


def factors_of(user: User) -> QuerySet[Authenticator]:
    """Passkeys, the app and the recovery codes, which go when the last of the others does."""
    factors: QuerySet[Authenticator] = Authenticator.objects.filter(user=user).order_by("pk")
    return factors


@transaction.atomic
def remove_factors(user: User) -> None:
    """Remove lost second factors. The lost phone may be signed in, so sessions end too."""
    factors_of(user).delete()
    end_sessions(user)


@transaction.atomic
def set_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])
    # allauth keeps a copy of each address that it has seen.
    EmailAddress.objects.filter(user=user).delete()


def reset_link(user: User) -> str:
    """A link to set a new password. It expires when that changes, or the player signs in."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return f"{settings.PUBLIC_URL}{reverse('account_reset_password_from_key', kwargs=key)}"


def tokens_of(user: User) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=user).order_by("-created")
    return tokens


def create_token(user: User) -> str:
    """The token's text, which is not stored."""
    if tokens_of(user).count() >= MAX_TOKENS:
        message = ngettext(
            "You have %(count)d token. Revoke it first.",
            "You have %(count)d tokens. Revoke one first.",
            MAX_TOKENS,
        )
        raise Illegal(message % {"count": MAX_TOKENS})
    return str(AuthToken.objects.create(user)[1])


@transaction.atomic
def grant_role(user: User, role: Group) -> None:
    user.groups.add(role)
    settle_staff(user)


def settle_staff(user: User) -> None:
    """Whoever has a role, and nobody else, can enter the admin."""
    user.is_staff = user.is_superuser or user.groups.exists()
    user.save(update_fields=["is_staff"])
