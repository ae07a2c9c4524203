"""The site's name, logo and contact. None of these asks the database."""

import json
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accordion_site.owner import indexing
from accordion_site.owner.identity.colours import dark_palette, light_palette
from accordion_site.owner.identity.memory import current_identity
from accordion_site.owner.identity.views import MARK
from common.site_name import site_name

register = template.Library()

register.simple_tag(current_identity)
register.simple_tag(site_name)


@register.simple_tag
def logo_url(picture: str = MARK) -> str:
    if (identity := current_identity()).mark:
        return identity.logo_url(picture)
    return static("img/logo.svg" if picture == MARK else f"img/{picture}")


@register.simple_tag
def bar_colours() -> tuple[str, str]:
    """For the browser's or the installed app's own bar, in the light theme and in the dark."""
    if not (identity := current_identity()).accent_url:
        return "#fffdf8", "#192629"
    return light_palette(identity.accent).felt, dark_palette(identity.accent).felt


@register.inclusion_tag("owner/_contact.html")
def whom_to_ask() -> dict[str, Any]:
    """A paragraph, or nothing if the owner has not said."""
    return {"identity": current_identity()}


@register.simple_tag(takes_context=True)
def canonical_url(context: template.Context) -> str | None:
    """An error page that is made without its request has none."""
    return indexing.canonical_url(context["request"]) if "request" in context else None


@register.simple_tag
def structured_data() -> SafeString:
    identity, url = current_identity(), f"{settings.PUBLIC_URL}/"
    site: dict[str, Any] = {"@type": "WebSite", "name": identity.site_name, "url": url}
    if identity.operator:
        site["publisher"] = {"@type": "Organization", "name": identity.operator}
    game = {
        "@type": ["VideoGame", "WebApplication"],
        "name": _("Accordion Solitaire"),
        "url": url,
        "applicationCategory": "GameApplication",
        "operatingSystem": "Any",
        "offers": {"@type": "Offer", "price": 0},
    }
    data = json.dumps({"@context": "https://schema.org", "@graph": [site, game]})
    # As an escape, "<" cannot end the script element.
    return mark_safe(data.replace("<", "\\u003c"))
