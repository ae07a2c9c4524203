from rest_framework.fields import BooleanField, CharField, DateField, FloatField, IntegerField

from game.play.api.inputs import Serializer
from game.play.api.paging import LinksSerializer

_YOU = "Your own line, on whichever page it is. Null unless you are listed."


class EntrySerializer(Serializer):
    rank = IntegerField(help_text="Equal results share a rank.")
    name = CharField()
    simulated = BooleanField(help_text="A player that the demo command made.")


class DailyEntrySerializer(EntrySerializer):
    piles = IntegerField(source="figures.piles")
    takebacks = IntegerField(source="figures.takebacks")
    seconds = IntegerField(source="figures.seconds")


class SeasonEntrySerializer(DailyEntrySerializer):
    played = IntegerField(source="figures.played")


class AllTimeEntrySerializer(EntrySerializer):
    goals = IntegerField(source="figures.goals")
    mean_piles = FloatField(source="figures.mean_piles")
    played = IntegerField(source="figures.played")


class DailyBoardSerializer(LinksSerializer):
    results = DailyEntrySerializer(many=True)
    you = DailyEntrySerializer(allow_null=True, help_text=_YOU)


class SeasonBoardSerializer(LinksSerializer):
    first_day = DateField()
    last_day = DateField()
    results = SeasonEntrySerializer(many=True)
    you = SeasonEntrySerializer(allow_null=True, help_text=_YOU)


class AllTimeBoardSerializer(LinksSerializer):
    results = AllTimeEntrySerializer(many=True)
    you = AllTimeEntrySerializer(allow_null=True, help_text=_YOU)


class GroupSerializer(Serializer):
    code = CharField(help_text="Give it as `group` to any board.")
    name = CharField()
    first_day = DateField()


class GroupListSerializer(LinksSerializer):
    results = GroupSerializer(many=True)


class StreakSerializer(Serializer):
    current = IntegerField()
    longest = IntegerField()
