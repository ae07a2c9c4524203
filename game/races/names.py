"""Nicknames, which follow the rules for accounts' names, and titles."""

import secrets
import unicodedata
from itertools import count
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import F, Q, QuerySet, Value
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import Likeness, normalise
from accounts.profiles import banned_user_ids, profile_of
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


def read_title(text: str) -> str:
    """One line, without the controls that would reorder the text around it."""
    hidden = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    kept = (sign for sign in text if unicodedata.bidirectional(sign) not in hidden)
    return " ".join("".join(" " if unicodedata.category(s) == "Cc" else s for s in kept).split())


def nickname_for(
    player: Player, text: str, others: QuerySet[N], *, among_strangers: bool = False
) -> str:
    """Blank for an account, which goes by its own name. Hold the lock that `others` join under."""
    if player.user:
        if among_strangers and profile_of(player.user.pk).hidden:
            return generated_name(others)
        _give_way(player.user.get_username(), others)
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
        if _is_free(name, others):
            return name


def typed_or_generated(text: str) -> str:
    """The nickname of a guest who makes a race, and need not give one."""
    return read_nickname(text or generated_name(Racer.objects.none()))


def last_nickname(player: Player | None) -> str:
    """To offer again, so that a guest types it once."""
    typed = Racer.objects.filter(player=player, race__is_public=False).order_by("-pk")
    given = Challenger.objects.filter(player=player).order_by("-pk")
    latest = player and (typed.first() or given.first())
    return latest.nickname if latest else ""


def replace_nickname(person: N) -> None:
    """Put a generated name in place of a rude one. The result stays."""
    person.nickname = generated_name(_fellows(person))
    person.save(update_fields=["nickname"])


def give_way_to(user: User) -> None:
    """Number every nickname that looks like the account's name, wherever the two meet."""
    _give_way(user.username, Racer.objects.filter(race__racers__player__user=user))
    _give_way(user.username, Challenger.objects.filter(challenge__challengers__player__user=user))


def give_way_to_renamed(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and (update_fields is None or "username" in update_fields):
        give_way_to(instance)


def _give_way(name: str, others: QuerySet[N]) -> None:
    """A nickname was free when it was typed, but an account may have taken it since."""
    for person in others.filter(_is_like(name)):
        numbered = (f"{person.nickname[:26].rstrip()} {number}" for number in count(2))
        person.nickname = next(each for each in numbered if _is_free(each, _fellows(person)))
        person.save(update_fields=["nickname"])


def _fellows(person: N) -> QuerySet[N]:
    if isinstance(person, Racer):
        return Racer.objects.filter(race=person.race_id)
    return Challenger.objects.filter(challenge=person.challenge_id)


def _is_free(name: str, others: QuerySet[N]) -> bool:
    return not _is_used(name, others) and not User.objects.is_taken(name)


def _is_used(name: str, others: QuerySet[N]) -> bool:
    return others.filter(_is_like(name)).exists()


def _is_like(name: str) -> Q:
    return Q(Exact(Likeness("nickname"), Likeness(Value(name)))) | Q(nickname__iexact=name)
