from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.curation import log
from game.curation.models import Batch
from game.curation.pages.common import page
from game.deals.models import Deal, PendingTitle
from game.featured.models import FeaturedPuzzle


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    """Changes to players and results are not a curator's to read."""
    reads_all = request.user.has_perm("admin.view_logentry")
    changes = log.changes() if reads_all else log.changes(Deal, Batch, PendingTitle, FeaturedPuzzle)
    listed = Paginator(changes, 100).get_page(request.GET.get("page"))
    return page(request, "history", "History", {"page": listed})
