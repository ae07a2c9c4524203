"""Nicknames. They follow the rules for accounts' names."""

import secrets
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db.models import F, Q, QuerySet, Value
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import Likeness, normalise
from accounts.profiles import banned_user_ids
from common.refusals import Illegal, Malformed
from game.play.models import Player
from game.races.models import Challenger, Racer

N = TypeVar("N", Racer, Challenger)

_COLOURS = "Amber Coral Golden Hazel Indigo Ivory Jade Olive Ruby Silver Teal Violet"
_ANIMALS = "Badger Crane Finch Gecko Heron Koala Lynx Marten Otter Puffin Raven Wren"


def listed(people: QuerySet[N]) -> QuerySet[N]:
    """The racers or challengers whom the others may see, in the order in which they came."""
    shown = people.exclude(player__user__in=banned_user_ids())
    named: QuerySet[N] = shown.annotate(username=F("player__user__username"))  # type: ignore[no-redef]
    return named.order_by("pk")


def read_nickname(text: str) -> str:
    if not (name := normalise(text)):
        raise Malformed(_("Give a nickname, so that the others know who you are."))
    try:
        User._meta.get_field("username").run_validators(name)
    except ValidationError as error:
        raise Malformed(error.messages[0]) from None
    return name


def nickname_for(player: Player, text: str, others: QuerySet[N]) -> str:
    """Blank for an account, which goes by its own name. Hold the lock that `others` join under."""
    if player.user_id:
        return ""
    name = read_nickname(text)
    if User.objects.is_taken(name):
        raise Illegal(_("An account has a name like that. Add a letter or two, or sign in."))
    if _is_used(name, others):
        raise Illegal(_("Someone here already has a name like that. Add a letter or two."))
    return name


def generated_name(others: QuerySet[N]) -> str:
    while True:
        colour, animal = (secrets.choice(words.split()) for words in (_COLOURS, _ANIMALS))
        name = f"{colour} {animal} {secrets.randbelow(90) + 10}"
        if not _is_used(name, others) and not User.objects.is_taken(name):
            return name


def last_nickname(player: Player | None) -> str:
    """To offer again, so that a guest types it once."""
    typed = Racer.objects.filter(player=player, race__is_public=False).order_by("-pk")
    given = Challenger.objects.filter(player=player).order_by("-pk")
    latest = player and (typed.first() or given.first())
    return latest.nickname if latest else ""


def _is_used(name: str, others: QuerySet[N]) -> bool:
    is_like = Q(Exact(Likeness("nickname"), Likeness(Value(name)))) | Q(nickname__iexact=name)
    return others.filter(is_like).exists()
