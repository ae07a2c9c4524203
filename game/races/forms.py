from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.refusals import Malformed
from common.zones import current_name
from game.races.models import (
    FEWEST_SECONDS,
    LEVEL_CHOICES,
    LEVELS,
    MOST_HOURS,
    MOST_ROUNDS,
    MOST_SECONDS,
    TITLE_LENGTH,
    Weekly,
)
from game.races.names import read_title

SECONDS = (30, 60, 120, 180, 300, 600, 900)
HOURS, DAYS = (1, 4), (1, 3, 7)
# In place of a group's code, which has 12 hexadecimal digits.
EVERYONE = "everyone"


class RulesForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_CHOICES)
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    seconds = forms.IntegerField(
        label=_("Time for a round"), min_value=FEWEST_SECONDS, max_value=MOST_SECONDS
    )


class NewRaceForm(RulesForm):
    name = forms.CharField(label=_("Your nickname"), required=False)
    group = forms.SlugField(label=_("Who can join"), required=False)


class NewChallengeForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_CHOICES)
    hours = forms.IntegerField(label=_("Open for"), min_value=1, max_value=MOST_HOURS)
    name = forms.CharField(label=_("Your nickname"), required=False)
    group = forms.SlugField(label=_("Who can join"), required=False)


class NewEventForm(NewRaceForm):
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    day = forms.DateField(label=_("Day"), input_formats=["%Y-%m-%d"])
    time = forms.TimeField(label=pgettext_lazy("of day", "Time"))
    zone = forms.CharField(label=_("Time zone"))
    weekly = forms.ChoiceField(label=_("Repeat"), choices=Weekly.Kind.choices, required=False)
    hours = forms.IntegerField(
        label=_("Open for"), min_value=1, max_value=MOST_HOURS, required=False
    )

    def clean_zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(current_name(self.cleaned_data["zone"]))
        except KeyError:
            raise forms.ValidationError(_("There is no such time zone.")) from None

    def clean_title(self) -> str:
        return str(self.fields["title"].clean(read_title(self.cleaned_data["title"])))


class SubscriptionForm(forms.Form):
    """What a browser's push service gave it. A script fills it in."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)


def read_form(form: forms.Form) -> dict[str, Any]:
    """Its values, or a refusal that names the first field at fault."""
    for field in form:
        if field.errors:
            raise Malformed(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data


def choices_for(seconds: int = SECONDS[0]) -> dict[str, Any]:
    """What the forms offer. A time limit that was set through the API is among it."""
    return {
        "levels": LEVELS,
        "round_counts": range(1, MOST_ROUNDS + 1),
        "limits": sorted({*SECONDS, seconds}),
        "hours": HOURS,
        "days": [(days, 24 * days) for days in DAYS],
    }
