"""The Atom feed of the dailies that have begun. It names no card."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accordion_site.publishing.languages import language_of_address, language_query
from common.figures import result_figures
from common.site_name import site_name
from common.templatetags.links import public_url
from game.deals.days import today
from game.deals.models import Daily
from game.history.sharing import daily_name
from leaderboard.boards.orders import daily_board

DAYS = 14
MOST_WINNERS = 5


class DailiesFeed(Feed[Daily, None]):
    feed_type = Atom1Feed
    description_template = "publishing/feed_entry.html"

    def title(self) -> str:
        return _("%(site)s, the daily solitaire") % {"site": site_name()}

    def author_name(self) -> str:
        return site_name()

    def link(self) -> str:
        return f"{settings.PUBLIC_URL}/"

    def feed_url(self) -> str:
        return public_url(reverse("feed", query=language_query()))

    def items(self) -> list[Daily]:
        recent = Daily.objects.filter(date__range=(today() - timedelta(DAYS - 1), today()))
        return list(recent.select_related("deal").order_by("-date", "level"))

    def item_title(self, item: Daily) -> str:
        return daily_name(item)

    def item_link(self, item: Daily) -> str:
        return public_url(reverse("daily", args=[item.date, item.level]))

    def item_pubdate(self, item: Daily) -> datetime:
        return item.opens_at

    def item_updateddate(self, item: Daily) -> datetime:
        return item.closes_at if item.is_closed else item.opens_at

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        daily = kwargs["item"]
        top = daily_board(daily)[0:MOST_WINNERS] if daily.is_closed else []
        winners = [listing for listing in top if listing.rank == 1]
        result = winners and result_figures(*map(int, winners[0].figures.values()))
        return {"daily": daily, "winners": winners, "result": result}


@require_safe
@cache_control(max_age=300)
def feed(request: HttpRequest) -> HttpResponse:
    with language_of_address(request):
        response = DailiesFeed()(request)
    # Like the boards, it names players.
    response["X-Robots-Tag"] = "noindex"
    return response
