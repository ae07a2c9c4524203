from django import forms
from django.utils.translation import gettext_lazy as _

from game.races.models import FEWEST_SECONDS, LEVEL_CHOICES, MOST_HOURS, MOST_ROUNDS, MOST_SECONDS


class NewRaceForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_CHOICES)
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    seconds = forms.IntegerField(
        label=_("Time for a round"), min_value=FEWEST_SECONDS, max_value=MOST_SECONDS
    )
    name = forms.CharField(label=_("Your nickname"), required=False)
    group = forms.SlugField(label=_("Who can join"), required=False)


class NewChallengeForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_CHOICES)
    hours = forms.IntegerField(label=_("Open for"), min_value=1, max_value=MOST_HOURS)
    group = forms.SlugField(label=_("Who can join"), required=False)
