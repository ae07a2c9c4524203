import unicodedata
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common.refusals import Malformed

# Controls and line breaks. Joiners are let through, because emoji and some scripts need them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


class LineField(forms.CharField):
    """One line of text, as it would be seen: runs of spaces closed up, and something visible."""

    def to_python(self, value: object) -> str:
        text = " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
        categories = set(map(unicodedata.category, text))
        if categories & _UNPRINTABLE:
            raise forms.ValidationError(_("Use ordinary text, without control characters."))
        return "" if categories <= {"Cf", "Zs"} else text


class GroupForm(forms.Form):
    name = LineField(label=_("Group name"), label_suffix="", max_length=40)


class ReportForm(forms.Form):
    reason = LineField(label=_("What is wrong with it?"), max_length=200, required=False)


class SearchForm(forms.Form):
    name = LineField(max_length=150, required=False)


class DecisionForm(forms.Form):
    kind = forms.CharField(required=False)
    note = LineField(max_length=200, required=False)
    name = LineField(max_length=150, required=False)


def posted(request: HttpRequest, form_class: type[forms.Form]) -> dict[str, Any]:
    """The values of a form whose limits the browser already enforces."""
    form = form_class(request.POST)
    if not form.is_valid():
        raise Malformed(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data
