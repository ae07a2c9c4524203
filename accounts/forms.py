from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib import messages
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import User

PASSWORD_HELP = gettext_lazy("At least 8 characters, and not an obvious one.")
NAME_HELP = gettext_lazy("Everyone sees it on the leaderboard.")
# Addresses are not verified, so this bounds the mail that one request can send a stranger.
MAX_RESETS_AN_ADDRESS = 5


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        options = {"label": gettext_lazy("Name"), "widget": forms.TextInput(attrs), **options}
        super().__init__(max_length=names.MAX_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return names.normalise(value or "")


def _password(label: StrOrPromise, *, new: bool) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"})
    return forms.CharField(
        label=label, strip=False, widget=widget, help_text=PASSWORD_HELP if new else ""
    )


def _email(label: StrOrPromise = "", **options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(
        label=label or gettext_lazy("Email"), max_length=254, widget=widget, **options
    )


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["username"] = NameField(help_text=NAME_HELP)
        self.fields["password1"] = _password(_("Password"), new=True)
        self.fields["email"] = _email(
            _("Email (optional)"), required=False, help_text=_("Used only to reset your password.")
        )


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["login"] = NameField()
        self.fields["password"] = _password(_("Password"), new=False)
        self.renamed: User | None = None

    def clean_login(self) -> str:
        typed: str = self.cleaned_data["login"]
        user = User.objects.signing_in_as(typed)
        if user != User.objects.called(typed):
            self.renamed = user
        return user.username if user else typed

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> Any:
        response = super().login(request, redirect_url)
        if self.renamed:  # Afterwards, so that it is in the account's language.
            message = _("Your name has changed: it is now %(name)s.")
            messages.warning(request, message % {"name": self.renamed.username})
        return response


class AskResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    email = _email()

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        users = User.objects.filter(email__iexact=email, is_active=True).order_by("date_joined")
        self.users = list(users[:MAX_RESETS_AN_ADDRESS])
        return email


class ResetForm(allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    password1 = _password(gettext_lazy("New password"), new=True)
    password2 = None

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(password, self.user)
        return password


class ConfirmForm(forms.Form):
    """Finding someone signed in is not enough to take or destroy their account."""

    password = _password(gettext_lazy("Your password"), new=False)

    def __init__(self, user: User, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]  # `confirming.confirm_form` has asked in another way.

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(ConfirmForm):
    email = _email(required=False, help_text=gettext_lazy("Leave it empty to remove your address."))
    field_order = ["email", "password"]


class PasswordForm(ConfirmForm):
    password = _password(gettext_lazy("Current password"), new=False)
    new_password = _password(gettext_lazy("New password"), new=True)

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        validate_password(password, self.user)
        return password
