from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from leaderboard.boards import ending
from leaderboard.boards import views as boards
from leaderboard.chat import views as chat
from leaderboard.groups import views as groups
from leaderboard.leagues import views as leagues
from leaderboard.profiles import views as players
from leaderboard.seasons.models import Period
from leaderboard.seasons.reminders import views as reminders


class NameConverter(StringConverter):
    # Postgres cannot be asked about text that holds a NUL.
    regex = r"[^/\x00]+"


register_converter(NameConverter, "name")

_GROUP = "groups/<slug:code>/"
_LEAGUE = _GROUP + "leagues/<int:league_id>/"
_MEMBER = _GROUP + "members/<int:membership_id>/"

urlpatterns = [
    path("leaderboard/", boards.daily, name="leaderboard"),
    path("leaderboard/<day:day>/<level:level>/", boards.daily, name="daily-board"),
    path("leaderboard/<day:day>/<level:level>/<name:name>/", players.replay, name="result-replay"),
    *(
        path(
            f"leaderboard/{period}/<day:day>/<level:level>/",
            boards.season,
            {"period": period},
            name=f"{period}-board",
        )
        for period in Period
    ),
    path("leaderboard/all-time/<level:level>/", boards.all_time, name="all-time-board"),
    path("leaderboard/ending/<day:day>/<level:level>/", ending.ending_rank, name="ending-rank"),
    path("leaderboard/runs/", include("leaderboard.runs.urls")),
    path("leaderboard/ratings/", include("leaderboard.ratings.urls")),
    path("leaderboard/listing/", players.set_listing, name="set-listing"),
    path("players/<name:name>/", players.profile, name="profile"),
    path("players/<name:name>/<day:day>/", players.profile, name="profile"),
    path("players/<name:name>/report/", players.report, name="report-name"),
    path("reminder/", reminders.choose, name="reminder"),
    path("reminder.ics", reminders.feed, name="reminder-feed"),
    path("groups/", groups.index, name="groups"),
    path(_GROUP, groups.detail, name="group"),
    path(_GROUP + "settings/", groups.settings, name="group-settings"),
    path(_GROUP + "chat/", chat.connect, name="connect-chat"),
    path(_GROUP + "chat/test/", chat.send_test, name="test-chat"),
    path(_GROUP + "chat/remove/", chat.remove, name="remove-chat"),
    path(_GROUP + "leagues/new/", leagues.edit, name="new-league"),
    path(_LEAGUE, leagues.detail, name="league"),
    path(_LEAGUE + "weeks/<int:number>/", leagues.detail, name="league"),
    path(_LEAGUE + "table.csv", leagues.spreadsheet, name="league-csv"),
    path(_LEAGUE + "edit/", leagues.edit, name="edit-league"),
    path(_LEAGUE + "delete/", leagues.delete, name="delete-league"),
    path(_GROUP + "rename/", groups.rename, name="rename-group"),
    path(_GROUP + "new-link/", groups.revoke, {"replace": True}, name="replace-invitation"),
    path(_GROUP + "revoke-link/", groups.revoke, {"replace": False}, name="revoke-invitation"),
    path(_GROUP + "leave/", groups.leave, name="leave-group"),
    path(_GROUP + "delete/", groups.delete, name="delete-group"),
    path(_MEMBER + "remove/", groups.remove, name="remove-member"),
    path(_MEMBER + "hand-over/", groups.hand_over, name="hand-over-group"),
    path("join/<slug:invitation>/", groups.invitation, name="invitation"),
]
