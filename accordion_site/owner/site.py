from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse

from accordion_site.owner import alerts, health
from accordion_site.owner.audience import difficulty
from accordion_site.owner.audience.trends import Trends
from accordion_site.owner.identity.editing import EDIT_IDENTITY, edit_identity
from accordion_site.owner.models import Census
from accordion_site.publishing.embedding import embedding, may_embed
from common.site_name import site_name
from game.curation.models import CURATE
from game.curation.pages.urls import ROUTES

SEE_AUDIENCE = "owner.view_census"
CURATOR_SECTIONS = [
    ("calendar", "Calendar", "See the coming weeks, swap days and add titles."),
    ("candidates", "Candidates", "Ask for deals, then schedule or reject them."),
    ("import", "Import", "Paste a deal of your own, or upload many."),
    ("export", "Export", "Download the schedule for a spreadsheet."),
]


@dataclass(frozen=True)
class Section:
    url: str
    name: str
    summary: str


class Site(admin.AdminSite):
    index_title = "Overview"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        routes = [*ROUTES, ("identity/", edit_identity, "identity"), ("embed/", embedding, "embed")]
        own = [path(route, self.admin_view(view), name=name) for route, view, name in routes]
        return [*own, *super().get_urls()]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        sections = list(self._sections(request)) if self.has_permission(request) else []
        names = dict.fromkeys(["site_header", "site_title"], f"{site_name()} admin")
        return {**super().each_context(request), **names, "sections": sections}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        context: dict[str, Any] = {"cards": list(self._sections(request, summarised=True))}
        if request.user.has_perm(CURATE):
            context |= {
                "supplies": health.supplies(),
                "parts": health.parts(),
                "failures": health.recent_failures(),
                "can_warn": bool(alerts.recipients()),
            }
        context["sees_audience"] = request.user.has_perm(SEE_AUDIENCE)
        may_compare = context["sees_audience"] or request.user.has_perm(CURATE)
        if may_compare and (census := Census.objects.first()):
            context |= {
                "census": census,
                "trends": Trends.of(census),
                "comparisons": difficulty.comparisons(census),
            }
        return super().index(request, context | (extra_context or {}))

    def _sections(self, request: HttpRequest, *, summarised: bool = False) -> Iterator[Section]:
        """What this user may open. A ModelAdmin may describe itself with `summary(request)`."""
        if request.user.has_perm(CURATE):
            for name, label, summary in CURATOR_SECTIONS:
                yield Section(reverse(f"admin:{name}"), label, summary)
        for app in self.get_app_list(request):
            for model in filter(lambda model: model["admin_url"], app["models"]):
                describe = getattr(self.get_model_admin(model["model"]), "summary", None)
                summary = describe(request) if describe and summarised else ""
                yield Section(model["admin_url"], model["name"], summary)
        if getattr(request.user, "is_superuser", False):
            summary = "Schedule a public race, or a weekly one, for the Race page to list."
            yield Section(reverse("race-schedule", query={"group": "everyone"}), "Events", summary)
        if request.user.has_perm(EDIT_IDENTITY):
            summary = "Set the site’s name, colour, logo, contact, pages and banner."
            yield Section(reverse("admin:identity"), "Identity", summary)
        if may_embed(request):
            summary = "Show the puzzle of the day on another site."
            yield Section(reverse("admin:embed"), "Embed", summary)
        if request.user.has_perm(CURATE):
            yield Section(reverse("admin:history"), "History", "See who changed what, and when.")
