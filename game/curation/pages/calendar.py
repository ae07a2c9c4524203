from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.curation.candidates import all_candidates
from game.curation.models import Stage
from game.curation.pages.common import page
from game.curation.pages.fields import DayField, Form
from game.curation.slots import slots
from game.deals.days import today
from game.featured.models import FeaturedPuzzle, HandMadeRow

SHOWN = timedelta(weeks=6)


class StartForm(Form):
    start = DayField()


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.GET)
    start = form.cleaned_data["start"] if form.is_valid() else today() - timedelta(weeks=1)
    monday = start - timedelta(days=start.weekday())
    shown = (monday, monday + SHOWN)
    puzzles = FeaturedPuzzle.objects.filter(date__range=shown).in_bulk(field_name="date")
    wanted = HandMadeRow.objects.filter(wanted_on__range=shown).in_bulk(field_name="wanted_on")
    context = {
        "days": [
            (day, levels, puzzles.get(day), wanted.get(day))
            for day, levels in slots(monday, SHOWN.days).items()
        ],
        "today": today(),
        "first": monday,
        "last": monday + SHOWN - timedelta(days=1),
        "earlier": monday - SHOWN,
        "later": monday + SHOWN,
        "ready": all_candidates().filter(stage=Stage.READY).count(),
    }
    return page(request, "calendar", "Calendar", context)


def calendar_url(day: date) -> str:
    """The calendar, turned to a page that shows this day."""
    url = reverse("admin:calendar")
    return url if 0 <= (day - today()).days < 28 else f"{url}?start={day}"
