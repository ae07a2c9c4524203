"""A form that edits something says what it was typed against, so it undoes nobody's work unseen.

Its hidden field `seen` holds the value that its page showed, or a digest of several.
static/js/edits.js keeps that field together with what was typed, across Back.
"""

from hashlib import sha256
from typing import Any

from django import forms
from django.db.models import Model

from common.refusals import Refusal


class Overtaken(Refusal):
    """Somebody else changed the thing after the form's page was drawn."""

    status, code = 409, "stale"


def require_as_seen(seen: str | None, now: str, what: str) -> None:
    """With `seen` None there was no page, and so nothing to be stale."""
    if seen not in (None, now):
        raise Overtaken(
            f"Somebody changed {what} while you were working. Look at it and try again."
        )


class EditForm(forms.ModelForm[Any]):
    """A stale one comes back with the stored row's digest, so that saving again is a choice."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored = [(name, _plain(self.initial.get(name))) for name in self.fields if name != "seen"]
        self.initial["seen"] = sha256(repr(stored).encode()).hexdigest()[:16]

    def clean_seen(self) -> str:
        seen: str = self.cleaned_data["seen"]
        if seen not in ("", self.initial["seen"]):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = self.initial["seen"]
            self.add_error(
                None,
                "Somebody saved this page after you opened it. Look at it in another tab, or save"
                " again to replace their work with what is here.",
            )
        return seen


def _plain(value: object) -> object:
    """A many-to-many field's rows come in no fixed order."""
    if isinstance(value, list):
        return sorted(each.pk if isinstance(each, Model) else each for each in value)
    return value
