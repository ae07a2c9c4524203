"""When a reminder comes, and where a pushed one goes."""

from django import forms
from django.conf import settings

from common import zones

USUAL_HOUR = 8
# The most populous zones, and one for most other offsets. The page adds the reader's own.
_OFFERED = """
    Africa/Cairo Africa/Johannesburg Africa/Lagos Africa/Nairobi America/Anchorage
    America/Argentina/Buenos_Aires America/Bogota America/Chicago America/Denver America/Halifax
    America/Los_Angeles America/Mexico_City America/New_York America/Phoenix America/Santiago
    America/Sao_Paulo Asia/Bangkok Asia/Dhaka Asia/Dubai Asia/Jakarta Asia/Karachi Asia/Kolkata
    Asia/Shanghai Asia/Singapore Asia/Tehran Asia/Tokyo Australia/Adelaide Australia/Brisbane
    Australia/Perth Australia/Sydney Europe/Athens Europe/Berlin Europe/Istanbul Europe/London
    Europe/Madrid Europe/Moscow Europe/Paris Pacific/Auckland Pacific/Honolulu UTC
"""


def offered_zones(chosen: str) -> list[tuple[str, str]]:
    names = {*_OFFERED.split(), settings.TIME_ZONE, chosen}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class TimeForm(forms.Form):
    hour = forms.IntegerField(min_value=0, max_value=23)
    zone = forms.CharField()

    def clean_zone(self) -> str:
        try:
            return zones.current_name(self.cleaned_data["zone"])
        except KeyError:
            raise forms.ValidationError(self.fields["zone"].error_messages["required"]) from None


class PushForm(TimeForm):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)
