from typing import Any

from allauth.socialaccount.forms import SignupForm

from accounts.forms import NAME_HELP, NameField


class ChooseNameForm(SignupForm):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["username"] = NameField(help_text=NAME_HELP)
        del self.fields["email"]
