from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email

from accordion_site.owner.identity import logos
from accordion_site.owner.models import Identity
from common import site_name
from common.edits import EditForm


def _moment() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


class IdentityForm(EditForm):
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text="PNG, JPEG, WebP or GIF, up to 5 MB. A square picture looks best.",
    )
    remove_logo = forms.BooleanField(required=False, label="Go back to the standard logo")

    class Meta:
        model = Identity
        fields = (
            *("name", "accent", "operator", "contact", "about", "terms", "privacy"),
            *("banner", "banner_from", "banner_until"),
        )
        labels = {
            "accent": "Colour",
            "privacy": "Added privacy text",
            "banner": "Text",
            "banner_from": f"From ({settings.TIME_ZONE})",
            "banner_until": f"Until ({settings.TIME_ZONE})",
        }
        help_texts = {
            "name": "In the header, titles, mails and shared results.",
            "accent": "Links, buttons and the table take shades of it that keep text readable.",
            "operator": "The person or body that runs the site.",
            "contact": "An email address or a web page. It is public, and locked-out players"
            " are sent to it.",
            "about": "In place of the standard words on the About page.",
            "terms": "The footer links to them once there are any.",
            "privacy": "Follows what the Privacy page says by itself.",
            "banner": "On every page. It may hold a link: [the rules](/how-to-play/)",
            "banner_from": "Empty for now.",
            "banner_until": "Empty for no end.",
        }
        widgets = {
            "name": forms.TextInput({"placeholder": site_name.DEFAULT}),
            **{page: forms.Textarea({"rows": 7}) for page in ("about", "terms", "privacy")},
            "banner_from": _moment(),
            "banner_until": _moment(),
            "accent": forms.TextInput({"type": "color"}),
        }

    def clean_name(self) -> str:
        """On one line, because it goes into the subjects of mails."""
        return " ".join(self.cleaned_data["name"].split())

    def clean_contact(self) -> str:
        contact: str = self.cleaned_data["contact"].removeprefix("mailto:")
        validate = URLValidator(["https", "http"]) if "://" in contact else validate_email
        try:
            if contact:
                validate(contact)
        except ValidationError:
            raise ValidationError(
                "Give an email address, or a web address that starts with https://."
            ) from None
        return contact

    def clean_logo(self) -> dict[str, bytes]:
        upload = self.cleaned_data["logo"]
        if upload and upload.size > logos.MAX_BYTES:
            raise ValidationError("This file is over 5 MB. Scale the picture down.")
        return logos.redraw(upload) if upload else {}

    def clean(self) -> dict[str, Any]:
        start, end = (self.cleaned_data.get(name) for name in ("banner_from", "banner_until"))
        if start and end and end <= start:
            self.add_error("banner_until", "The banner must end after it starts.")
        return self.cleaned_data

    def save(self, commit: bool = True) -> Identity:
        if self.cleaned_data["remove_logo"]:
            self.instance.mark = self.instance.icon_192 = self.instance.icon_512 = b""
        for field, content in self.cleaned_data["logo"].items():
            setattr(self.instance, field, content)
        identity: Identity = super().save(commit)
        return identity
