"""A race's results: as a file, and move by move."""

import csv

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.cells import to_cell
from common.refusals import Illegal, NotFound, Protected
from game.play.actions import line_at
from game.play.models import Entry
from game.play.table.replay import replay_context
from game.races.access import visit_race
from game.races.models import Racer, State
from game.races.names import listed
from game.races.rivals import progress_of
from game.races.standings import standings_of


@require_safe
def results_file(request: HttpRequest, code: str) -> HttpResponse:
    race, _racer = visit_race(request, code)
    if race.state not in (State.BETWEEN, State.FINISHED):
        raise Illegal(_("The results are ready once the round has ended."))
    disposition = {"Content-Disposition": f'attachment; filename="race-{race.code}.csv"'}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=disposition)
    response.write("\N{ZERO WIDTH NO-BREAK SPACE}")  # Or Excel guesses another encoding.
    writer, numbers = csv.writer(response), range(1, race.round_number + 1)
    by_round = [f"round {number} {unit}" for number in numbers for unit in ("piles", "seconds")]
    writer.writerow(["rank", "name", "piles", "seconds", *by_round])
    for each in standings_of(race):
        scores = [figure for score in each.scores for figure in (score.piles, score.seconds)]
        writer.writerow([each.rank, to_cell(each.name), each.piles, each.seconds, *scores])
    return response


@require_safe
def replay(request: HttpRequest, code: str, number: int, racer_id: int) -> HttpResponse:
    race, _racer = visit_race(request, code)
    round_ = race.rounds.filter(number=number).first()
    shown = listed(race.racers.exclude(gone=Racer.Gone.REMOVED)).filter(pk=racer_id).first()
    missing = NotFound(_("There are no such moves to replay."))
    if round_ is None or shown is None:
        raise missing
    if not round_.is_closed:
        raise Protected(_("Replays open when the round has ended."))
    if progress := progress_of(shown.script, race.seconds):
        line = progress.best
    elif entry := Entry.results.filter(contest=round_, player=shown.player_id).first():
        line = line_at(entry.game, entry.version)
    else:
        raise missing
    context = {"race": race, "number": number, "shown": shown}
    context |= replay_context(request, round_.deal.row, line)
    return render(request, "races/replay.html", context)
