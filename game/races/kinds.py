"""How a round's and a challenge's games sit on the usual table."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.lookups import Lookup
from common.refusals import NotAllowed, Refusal
from game.play.kinds import GameKind
from game.play.models import Game
from game.races.access import racer_in
from game.races.challenges import challenge_standings
from game.races.contexts import live_context, way_back_context
from game.races.models import Challenge, Race, Racer
from game.races.standings import field_size

_out_of_round = Lookup(Racer, ["player", "out_of"])


class RoundKind(GameKind):
    page, note, ending = "races/round.html", "races/_note.html", "races/_round_ending.html"

    def title(self, game: Game) -> str:
        return _("%(level)s race") % {"level": game.level.label}

    def label(self, game: Game) -> str:
        return " · ".join([game.level.label, pgettext("a noun", "race")])

    def way_back(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        race = Race.objects.filter(rounds__deal=game.deal_id).first()
        return way_back_context(race, game.player) if race else {}

    def url(self, game: Game) -> str:
        return _race_of(game).get_absolute_url()

    def context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        race = _race_of(game)
        return live_context(race, racer_in(race, game.player))

    def ends_at(self, game: Game) -> datetime | None:
        return game.contest.closes_at if game.contest else None

    def why_locked(self, game: Game, at: datetime) -> Refusal | None:
        assert game.contest
        if refusal := super().why_locked(game, at):
            return refusal
        if _out_of_round(game.player_id, game.contest.pk):
            return NotAllowed(_("You are out of this round."))
        return None


def _race_of(game: Game) -> Race:
    return Race.objects.select_related("current").get(rounds__deal=game.deal_id)


class ChallengeKind(GameKind):
    page, ending = "races/challenge_table.html", "races/_challenge_ending.html"
    note = "races/_note.html"

    def title(self, game: Game) -> str:
        return _("%(level)s challenge") % {"level": game.level.label}

    def label(self, game: Game) -> str:
        return " · ".join([game.level.label, pgettext("a noun", "challenge")])

    def way_back(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        return {"challenge": Challenge.objects.filter(deal=game.deal_id).first()}

    def url(self, game: Game) -> str:
        return reverse("challenge-table", args=[Challenge.objects.get(deal=game.deal_id).code])

    def context(self, request: HttpRequest, game: Game) -> dict[str, Any]:
        challenge = Challenge.objects.get(deal=game.deal_id)
        standings = challenge_standings(challenge)
        return {
            "challenge": challenge,
            "standings": standings,
            "field_size": field_size(each.rank for each in standings),
            "own": next((s for s in standings if s.entry.game_id == game.pk), None),
            "leader": next((s for s in standings if s.entry.game_id != game.pk), None),
        }
