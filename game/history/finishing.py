"""Tells a game that was played out from one that is under way, or was left early."""

from django.db.models import Q

from game.rules import Status
from game.rules.levels import ENDGAME

UNFINISHED = Q(piles__gt=ENDGAME, game__status=Status.PLAYING)
"""Picks the entries that have yet to reach the endgame, and still have a move."""

PLAYED_OUT = Q(late=False) & ~UNFINISHED & ~Q(flag__state="void")
"""Picks the results that say how hard a daily was. One that a moderator voided says nothing."""
