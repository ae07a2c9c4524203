"""Form fields that several of the curator's pages use."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from common.refusals import Malformed
from game.curation.sheets.text import tidy

# Wide enough for any schedule, and far from where date arithmetic overflows.
FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2999, 12, 31)


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["label_suffix"] = ""
        super().__init__(*args, **kwargs)


class DayField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    input_formats = ["%Y-%m-%d"]
    default_validators = [
        MinValueValidator(FIRST_DAY, "Check the year."),
        MaxValueValidator(LAST_DAY, "Check the year."),
    ]


class TextField(forms.CharField):
    """Tidied like an uploaded title, so that an export reads back the same."""

    def to_python(self, value: Any) -> str:
        try:
            return tidy(super().to_python(value) or "")
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None
