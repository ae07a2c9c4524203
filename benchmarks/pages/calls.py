"""The requests to time, by the names of their routes, and the routes that are left out."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve
from django_htmx.http import HTMX_STOP_POLLING

from tests.accounts.pages import PASSWORD

LEFT_OUT = {
    "It waits for the provider, or needs one.": """socialaccount_connections provider-sign-in
        provider-confirm socialaccount_signup openid_connect_callback""",
    "It needs a device that holds a passkey.": "mfa_login_webauthn mfa_remove_webauthn",
    "It only leads to another page, or to a 404.": """admin:login admin:logout admin:password_change
        admin/password_change/ api/ admin/auth/group/<path:object_id>/
        admin/accounts/user/<path:object_id>/ admin/(?P<url>.*)$""",
    "Django adds it, and it admits nobody.": """admin:accounts_user_add admin:autocomplete
        admin:view_on_site""",
    "It changes the schedule, and reads no player's history.": """admin:day-retitle
        admin:day-replace admin:day-swap admin:day-release admin:candidates-ask
        admin:candidates-reject admin:plan""",
}


def nothing(scene):
    return {}


@dataclass(frozen=True)
class Call:
    """`body` and `arguments` are given the scene. With a body, the call is a POST."""

    route: str
    body: Callable | None = None
    arguments: Callable = nothing
    by: str = "player"
    note: str = ""
    status: int | None = None
    headers: dict = field(default_factory=dict)

    @property
    def is_api(self):
        return self.route.startswith("api:")

    @property
    def label(self):
        words = ["POST" if self.body else "GET", self.route, self.note and f"({self.note})"]
        return " ".join(filter(None, words))

    def accepts(self, status):
        if self.status:
            return status == self.status
        is_form = self.body and not self.is_api
        return status == 302 if is_form else status in (200, 201)


def gets(routes, arguments=nothing, **options):
    return [Call(route, None, arguments, **options) for route in routes.split()]


def posts(routes, body=nothing, arguments=nothing, **options):
    return [Call(route, body, arguments, **options) for route in routes.split()]


def form(**values):
    return lambda scene: values


def code_of(thing):
    return lambda scene: {"code": getattr(scene, thing).code}


def id_of(game):
    return lambda scene: {"game_id": getattr(scene, game).id}


def version_of(game):
    return lambda scene: {"version": getattr(scene, game).version}


def move_in(name):
    def body(scene):
        game = getattr(scene, name)
        return {"version": game.version, "move": str(game.deal.solution[game.cursor])}

    return body


def closed_day(scene):
    return {"day": scene.closed.date}


def reset_key(scene):
    return resolve(urlsplit(scene.reset_link).path).kwargs


SCRIPT = {"headers": {"HX-Request": "true"}, "status": 200}
TODAY = {"level": "classic", "daily": "today"}

PLAY = [
    *gets("""home classic relaxed daily game practice preferences clock review
        remove-game shared-deal game-solution archive archive-month bests saved-games tutorial
        lesson how-to-play questions tips api:daily api:games api:game api:statistics"""),
    *gets("daily-solution", closed_day),
    *gets("share-game", id_of("daily_game")),
    *gets("review-question review-win", id_of("lost_puzzle")),
    *posts("game-act", move_in("game"), **SCRIPT),
    *posts("daily-act", move_in("daily_game"), **SCRIPT),
    *posts("daily-hint", version_of("daily_game"), **SCRIPT),
    *posts("game-hint", version_of("daily_game"), id_of("daily_game"), **SCRIPT),
    *posts("game-again game-solution review remove-game shared-deal"),
    *posts("skip-tutorial", status=200),
    *posts("play-on", form(step=5)),
    *posts("practice", form(level="classic", difficulty="medium")),
    *posts("preferences", form(theme="dark")),
    *posts("switch-preference", status=204),
    *posts("api:games", form(**TODAY), note="daily"),
    *posts("api:games", form(level="classic"), note="practice"),
    *posts("api:moves", move_in("daily_game"), id_of("daily_game")),
    *posts("api:hint", version_of("daily_game"), id_of("daily_game")),
    *posts("api:undo api:redo api:restart", version_of("game")),
    *posts("api:review"),
]
PUZZLES = [
    *gets("puzzles puzzle-progress mistakes course course-lesson course-drill api:ratings"),
    *gets("game api:puzzle", id_of("lost_puzzle"), note="puzzle"),
    *gets("shared-puzzle", lambda scene: {"code": scene.puzzle.deal.code}),
    *posts("shared-puzzle", nothing, lambda scene: {"code": scene.puzzle.deal.code}),
    *posts("puzzles mistakes api:puzzles api:mistakes"),
    *posts("give-up-puzzle api:give-up-puzzle", nothing, id_of("lost_puzzle")),
    *gets("runs run api:run run-board day-run-board week-run-board all-time-run-board"),
    *gets("api:day-run-board api:week-run-board api:all-time-run-board"),
    *posts("runs api:runs"),
    *posts("missed-row", lambda scene: {"game": scene.missed_row.id}),
    *posts("skip-row", lambda scene: {"game": scene.missed_row.id}),
    *posts("api:skip-row", status=403, note="time is up"),
]
RACES = [
    *gets("races"),
    *gets("race", code_of("lobby"), note="lobby"),
    *gets("race api:race", code_of("running"), note="round"),
    *gets("race race-screen race-results round-replay api:race", code_of("finished")),
    *gets("race-schedule"),
    *gets("race-calendar", code_of("event")),
    *gets("weekly-calendar weekly-stop", lambda s: {"weekly_id": s.event.weekly_id}),
    *gets("race-pulse", lambda s: {"code": s.running.code, "key": s.key("pulse")}),
    *gets("round-cards", lambda s: {"code": s.running.code, "key": s.key("cards 1")}),
    *gets("challenge challenge-table api:challenge", code_of("challenge")),
    *gets("challenge-replay", code_of("closed_challenge")),
    *posts("races", form(do="host", level="sprint", rounds=1, seconds=120), note="host"),
    *posts("races", form(do="now"), note="now"),
    *posts("race api:race-join", nothing, code_of("other_lobby")),
    *posts("race-do", form(do="start"), code_of("lobby")),
    *posts("round-act", move_in("round_game"), code_of("running"), **SCRIPT),
    *posts("challenge api:challenge-start", nothing, code_of("challenge")),
    *posts("api:races api:race-now api:challenges"),
    *posts("api:race-start api:race-leave", nothing, code_of("lobby")),
    *posts("api:race-give-up api:race-end-round", nothing, code_of("running")),
    *posts("api:race-rival", form(strength="gentle"), code_of("waiting")),
]
BOARDS = [
    *gets("""leaderboard daily-board week-board month-board all-time-board ending-rank rating-board
        profile reminder reminder-feed groups invitation api:streak api:daily-board api:week-board
        api:month-board api:all-time-board api:groups"""),
    *gets("result-replay", closed_day),
    *gets("group remove-member hand-over-group", code_of("group")),
    *gets("group-settings new-league edit-league league league-csv", code_of("group")),
    *posts("delete-league test-chat remove-chat", nothing, code_of("group")),
    *posts("connect-chat", form(address="https://chat.invalid/services/T/B/x"), code_of("group")),
    *posts("set-listing invitation"),
    *posts("report-name", nothing, form(name="friend")),
    *posts("leave-group", nothing, code_of("friends_group")),
    *posts("groups", form(name="New")),
    *posts("rename-group", form(name="New"), code_of("group")),
    *posts(
        "replace-invitation revoke-invitation delete-group remove-member hand-over-group",
        nothing,
        code_of("group"),
    ),
]
ACCOUNTS = [
    *gets("""account-settings account_logout account-password account-confirm account-name
        account-email account-tokens account-download account-delete mfa_index mfa_add_webauthn
        mfa_activate_totp"""),
    *gets(
        """mfa_deactivate_totp mfa_view_recovery_codes mfa_generate_recovery_codes
        mfa_download_recovery_codes""",
        by="with an app",
    ),
    *gets("mfa_authenticate", by="owing a code"),
    *gets(
        """account_signup account_login account_inactive account_reset_password
        account_reset_password_done""",
        by="guest",
    ),
    *gets("account_reset_password_from_key", reset_key, by="nobody", status=302),
    *posts("account_signup", form(username="fresh", password1=PASSWORD), by="guest", note="guest"),
    *posts("account_login", form(login="friend", password=PASSWORD), by="guest", note="guest"),
    *posts(
        "account_login",
        lambda scene: {"login": scene.name, "password": PASSWORD},
        by="newcomer",
        note="into the account",
    ),
    *posts("account_reset_password", form(email="friend@example.com"), by="nobody"),
    *posts("account_logout"),
    *posts("account-password", form(password=PASSWORD, new_password="eight of hearts")),
    *posts("account-name", form(password=PASSWORD, name="Renamed")),
    *posts("account-email", form(password=PASSWORD, email="new@example.com")),
    *posts("account-tokens", status=200),
    *posts("account-revoke-token", nothing, lambda scene: {"key": scene.token.token_key}),
    *posts("account-delete", form(password=PASSWORD)),
    *posts("account-delete", by="guest", note="guest"),
]
SITE = [
    *gets("offline offline-contents offline-practice offline-puzzles"),
    *posts("deal-act", move_in("game"), lambda scene: {"deal_id": scene.game.deal_id}, **SCRIPT),
    *gets("privacy about terms manifest service-worker robots sitemap api:schema api-docs"),
    *gets("accent", form(digits="aa3300")),
    *gets("feed daily-picture embed series"),
    *posts("featured-puzzle"),
    *gets("logo", form(digest="0", picture="mark.webp")),
    *gets("metrics", headers={"Authorization": "Bearer benchmark"}),
]
# The player is the subject of those that are about someone.
ADMIN = [
    *gets(
        """admin:index admin:jsi18n admin:password_change_done admin:app_list admin:identity
        admin:calendar admin:day admin:candidates admin:import
        admin:export admin:history admin:auth_group_changelist admin:auth_group_add
        admin:accounts_user_changelist admin:accounts_user_grant admin:accounts_user_change
        admin:accounts_user_history admin:accounts_user_delete admin:leaderboard_flag_changelist
        admin:leaderboard_decision_changelist admin:moderate-player admin:moderate-replay""",
        by="admin",
    ),
    *gets(
        "admin:auth_group_change admin:auth_group_history admin:auth_group_delete",
        lambda scene: {"object_id": scene.role.pk},
        by="admin",
    ),
    *gets("admin:puzzle admin:verdicts admin:embed", by="admin"),
    *gets("admin:candidates-progress", by="admin", status=HTMX_STOP_POLLING),
    *gets("admin:deal", lambda scene: {"pk": scene.coming.deal_id}, by="admin"),
    *posts(
        "admin:deal-reveal", form(confirm="true"), lambda s: {"pk": s.coming.deal_id}, by="admin"
    ),
    *posts("admin:deal-clue", form(clue="Q"), lambda s: {"pk": s.coming.deal_id}, by="admin"),
    *posts("admin:accounts_user_reset", by="admin", status=200),
    *posts("admin:decide-player", form(kind="ban"), by="admin"),
    *posts("admin:decide-result", form(kind="void"), by="admin"),
    *posts("admin:clear-run", by="admin"),
    *posts("admin:reverse-decision", by="admin"),
]
CALLS = [*PLAY, *PUZZLES, *RACES, *BOARDS, *ACCOUNTS, *SITE, *ADMIN]


def routes(patterns=None, namespace="", prefix=""):
    """Each route's name, or its pattern if it has none, with the names of its arguments."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else ""
            yield from routes(each.url_patterns, namespace + inner, pattern)
        else:
            yield (
                namespace + each.name if each.name else pattern,
                list(each.pattern.regex.groupindex),
            )


def require_every_route():
    found = {name for name, _ in routes()}
    listed = {call.route for call in CALLS}.union(*map(str.split, LEFT_OUT.values()))
    if found != listed:
        sys.exit(
            f"Neither timed nor left out in calls.py: {sorted(found - listed)}\n"
            f"Listed there, but not routes: {sorted(listed - found)}"
        )
