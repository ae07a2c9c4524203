"""The least that a player needs for every page to open: one of each thing that has an address."""

from datetime import timedelta

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group as Role
from django.test import Client

from accordion_site.owner.identity import logos
from accounts.credentials import create_token, reset_link, tokens_of
from benchmarks.pages.history import make_account
from game.deals.models import Deal
from game.play.games import practise_deal
from game.puzzles.attempts import start_rated_puzzle
from game.puzzles.tasks import prepare_mistakes
from game.races import challenges, public
from game.races.access import racer_in
from game.races.codes import key_for
from game.races.settling import settle_races
from game.rules import UNDO, Level
from game.runs.models import Run
from game.runs.runs import start_run
from leaderboard.chat.models import Webhook
from leaderboard.leagues.organising import create_league
from leaderboard.moderation import decisions
from tests.accounts.pages import link_in, sign_in
from tests.featured.builders import make_featured
from tests.helpers import NOON, make_daily, make_deal, make_player, play_daily, run
from tests.leaderboard.builders import group_of
from tests.owner.identities import picture, set_identity
from tests.puzzles.builders import fail, make_puzzle, review
from tests.races.builders import client_of, fold, lobby, run_out, start, stock_deals, weekly_for
from tests.runs.builders import fold as fold_rows
from tests.runs.builders import in_play, stock_rows
from tests.runs.builders import run_out as end_run

DAY = timedelta(days=1)


class Scene:
    def __init__(self, person, clock):
        self.player, self.friend = person.account, make_account("friend")
        self.name = self.player.user.username
        self.add_dailies(person.guest, clock)
        self.add_games()
        self.add_races(clock)
        self.group = group_of(self.name, "friend")
        self.event = weekly_for(self.player, self.group.code).race_set.get()
        day = self.group.first_day
        self.league = create_league(self.player.user, self.group.code, "Term", day, day)
        Webhook.objects.create(group=self.group, service="slack", language="en", posted_to=day)
        self.friends_group = group_of("friend", self.name, name="Theirs")
        self.other_group = group_of("friend", name="Another")
        self.identity = set_identity(terms="Be kind.", **logos.redraw(picture()))
        self.add_visitors(person.guest)

    def add_dailies(self, guest, clock):
        clock.move_to(NOON - 3 * DAY, tick=False)
        self.closed = make_daily(seed=1)
        self.closed_game = play_daily(self.player, self.closed, 20)
        clock.move_to(NOON, tick=False)
        self.today, self.coming = (
            make_daily(seed=2, title="Royal week"),
            make_daily(NOON.date() + DAY, seed=3),
        )
        make_daily(level=Level.RELAXED, seed=4)
        make_featured()
        self.newcomer = make_player()
        for player in (self.friend, guest, self.newcomer):
            play_daily(player, self.today, 45)
        self.daily_game = play_daily(self.player, self.today, 40)

    def add_games(self):
        for level in (Level.CLASSIC, Level.RELAXED):
            make_deal(level, use=Deal.Use.POOL)
        deal = make_deal(use=Deal.Use.PRACTICE, seed=5)
        # With a move to redo, and reviewed.
        self.game = review(run(practise_deal(self.player, deal), *deal.solution[:11], UNDO))
        for _ in range(3):
            make_puzzle(1000)
        self.lost_puzzle = review(fail(start_rated_puzzle(self.player)))
        prepare_mistakes()
        self.puzzle = make_puzzle(1000, state="public")
        stock_rows()
        self.run = end_run(fold_rows(start_run(self.player), 3))
        Run.objects.filter(pk=self.run.pk).update(is_too_fast=True)
        self.missed_row = in_play(self.run)

    def add_races(self, clock):
        player, friend = self.player, self.friend
        stock_deals(8)
        self.closed_challenge = challenges.create_challenge(player, level="sprint", hours=1)
        self.challenge = challenges.create_challenge(player, level="sprint", hours=24)
        for challenge in (self.closed_challenge, self.challenge):
            run(challenges.start_challenge(challenge, player), challenge.deal.solution[0])
        self.challenger = self.closed_challenge.challengers.get()
        self.finished = start(lobby(player, friend), player, clock)
        fold(self.finished, player, 5)
        run_out(self.finished, clock)
        settle_races()
        self.racer = racer_in(self.finished, player)
        clock.shift(timedelta(hours=1))
        self.waiting = public.race_now(player)
        clock.shift(public.ALONE)
        self.running = start(lobby(player, friend), player, clock)
        self.round_game = fold(self.running, player, 8)
        self.lobby, self.other_lobby = lobby(player, friend), lobby(friend)

    def add_visitors(self, guest):
        user = self.player.user
        admin = get_user_model().objects.create_superuser("root")
        self.role = Role.objects.first()
        self.ban = decisions.ban(admin, make_player("rude").user.pk)
        create_token(user)
        self.token = tokens_of(user).get()
        self.visitors = {
            "player": Client(),
            "nobody": Client(),
            "guest": client_of(guest),
            "newcomer": client_of(self.newcomer),
            "admin": Client(),
            "with an app": Client(),
            "owing a code": Client(),
        }
        for client in self.visitors.values():
            client.defaults["HTTP_HOST"] = "localhost"
        self.visitors["admin"].force_login(admin)
        # Signing in, unlike `force_login`, opens the pages that ask for a recent password.
        sign_in(self.visitors["player"], self.name)
        careful = make_account("careful").user
        sign_in(self.visitors["with an app"], "careful")
        TOTP.activate(careful, generate_totp_secret())
        RecoveryCodes.activate(careful)
        sign_in(self.visitors["owing a code"], "careful")
        user.refresh_from_db()
        self.reset_link = link_in(reset_link(user))

    def arguments(self):
        """What a route's argument usually is. A call may give its own."""
        return {
            "game_id": self.game.id,
            "day": self.today.date,
            "level": "classic",
            "year": NOON.year,
            "month": NOON.month,
            "number": 1,
            "deal_code": self.game.deal.code,
            "share_code": self.game.share_code,
            "name": self.name,
            "invitation": self.other_group.invitation,
            "membership_id": self.group.memberships.get(user=self.friend.user).pk,
            "league_id": self.league.pk,
            "racer_id": self.racer.pk,
            "challenger_id": self.challenger.pk,
            "run_id": self.run.id,
            "pool": "puzzles",
            "slug": "order",
            "pk": self.player.user_id,
            "object_id": self.player.user_id,
            "user_id": self.player.user_id,
            "entry_id": self.closed_game.entry.pk,
            "decision_id": self.ban.pk,
            "app_label": "leaderboard",
        }

    def key(self, purpose):
        return key_for(self.running.code, purpose)
