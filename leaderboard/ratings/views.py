from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.play.players import find_player
from game.ratings.models import Pool
from game.ratings.ratings import rating_of
from leaderboard.ratings.listing import best_ratings, listed_ratings, rank_of


@require_safe
def rating_board(request: HttpRequest, pool: str) -> HttpResponse:
    own = rating_of(find_player(request), Pool(pool))
    context = {
        "pool": Pool(pool),
        "pools": list(Pool),
        "ratings": best_ratings(Pool(pool)),
        "total": listed_ratings(Pool(pool)).count(),
        "own": own,
        "own_rank": rank_of(own),
    }
    return render(request, "ratings/board.html", context)
