from collections.abc import Callable

from django.contrib.auth.decorators import permission_required
from django.http import HttpResponse

from game.curation.models import CURATE
from game.curation.pages import calendar, candidates, day, deal, history, plan, puzzle, transfer

_VIEWS: list[tuple[str, Callable[..., HttpResponse], str]] = [
    ("calendar/", calendar.calendar, "calendar"),
    ("calendar/<day:day>/<level:level>/", day.show, "day"),
    ("calendar/<day:day>/<level:level>/title/", day.retitle, "day-retitle"),
    ("calendar/<day:day>/<level:level>/replace/", day.replace, "day-replace"),
    ("calendar/<day:day>/<level:level>/swap/", day.swap, "day-swap"),
    ("calendar/<day:day>/<level:level>/release/", day.release, "day-release"),
    ("calendar/<day:day>/puzzle/", puzzle.puzzle, "puzzle"),
    ("puzzles/verdicts/", puzzle.verdicts, "verdicts"),
    ("candidates/", candidates.browse, "candidates"),
    ("candidates/ask/", candidates.ask, "candidates-ask"),
    ("candidates/progress/", candidates.progress, "candidates-progress"),
    ("candidates/reject/", candidates.reject, "candidates-reject"),
    ("candidates/plan/", plan.plan, "plan"),
    ("deal/<int:pk>/", deal.show, "deal"),
    ("deal/<int:pk>/reveal/", deal.reveal, "deal-reveal"),
    ("deal/<int:pk>/clue/", deal.set_clue, "deal-clue"),
    ("import/", transfer.import_deals, "import"),
    ("export/", transfer.export_schedule, "export"),
    ("history/", history.history, "history"),
]

_for_curators = permission_required(CURATE, raise_exception=True)
ROUTES = [(route, _for_curators(view), name) for route, view, name in _VIEWS]
