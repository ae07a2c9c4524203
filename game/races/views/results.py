"""A race's results: as a file, and move by move."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from common.refusals import Illegal, NotFound, Protected
from common.spreadsheets import csv_response
from game.play.actions import line_at
from game.play.models import Entry
from game.play.table.replay import replay_context
from game.races.models import Racer, State
from game.races.names import listed
from game.races.rivals import progress_of
from game.races.standings import standings_of
from game.races.views.members import offers_sign_in
from game.races.visits import visit_race


@require_safe
@offers_sign_in
def results_file(request: HttpRequest, code: str) -> HttpResponse:
    race, _racer = visit_race(request, code)
    if race.state not in (State.BETWEEN, State.FINISHED):
        raise Illegal(_("The results are ready once the round has ended."))
    headings = [pgettext("a CSV heading", "rank"), pgettext("a CSV heading", "name")]
    headings += [pgettext("a CSV heading", "piles"), pgettext("a CSV heading", "seconds")]
    for number in range(1, race.round_number + 1):
        headings.append(_("round %(number)d piles") % {"number": number})
        headings.append(_("round %(number)d seconds") % {"number": number})
    rows: list[Sequence[object]] = [headings]
    for each in standings_of(race):
        scores = [figure for score in each.scores for figure in (score.piles, score.seconds)]
        rows.append([each.shown_rank, each.name, each.piles, each.seconds, *scores])
    return csv_response(f"race-{race.code}.csv", rows)


@require_safe
@offers_sign_in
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
