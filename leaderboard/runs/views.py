from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.groups import get_group, groups_of
from game.deals.days import today
from game.history.numbers import first_day
from game.play.players import find_player
from leaderboard.boards.views import asks_members_to_sign_in
from leaderboard.runs.listing import RunBoard
from leaderboard.runs.own import own_rank

BOARD_SIZE = 100
DAY = timedelta(days=1)


@require_safe
@asks_members_to_sign_in
def run_board(request: HttpRequest, span: str = "day", day: date | None = None) -> HttpResponse:
    code = request.GET.get("group")
    board = RunBoard(span, day or today(), get_group(request.user, code) if code else None)
    context = {
        "board": board,
        "listings": board.listings()[:BOARD_SIZE],
        "own": own_rank(board, find_player(request)),
        "audiences": board.audiences(list(groups_of(request.user))),
    }
    if span != "all-time" and board.first_day > first_day():
        context["earlier"] = RunBoard(span, board.first_day - DAY, board.group).url()
    if span != "all-time" and board.last_day < today():
        context["later"] = RunBoard(span, board.last_day + DAY, board.group).url()
    return render(request, "runs/board.html", context)
