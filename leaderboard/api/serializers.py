from rest_framework.fields import BooleanField, CharField, DateField, FloatField, IntegerField

from common.api import LinksSerializer, Serializer

_YOU = "Your own line, on whichever page it is. Null unless you are listed."


class ListingSerializer(Serializer):
    rank = IntegerField(help_text="Equal results share a rank.")
    name = CharField()
    simulated = BooleanField(help_text="A player that the demo command made.")


class DailyListingSerializer(ListingSerializer):
    piles = IntegerField(source="figures.piles")
    takebacks = IntegerField(source="figures.takebacks")
    seconds = IntegerField(source="figures.seconds")


class SeasonListingSerializer(DailyListingSerializer):
    points = IntegerField(source="figures.points", help_text="One for each pile under 12.")
    cleared = IntegerField(source="figures.cleared", help_text="Piles cleared. It breaks ties.")
    played = IntegerField(source="figures.played")


class AllTimeListingSerializer(ListingSerializer):
    goals = IntegerField(source="figures.goals")
    mean_piles = FloatField(source="figures.mean_piles")
    played = IntegerField(source="figures.played")


class DailyBoardSerializer(LinksSerializer):
    results = DailyListingSerializer(many=True)
    you = DailyListingSerializer(allow_null=True, help_text=_YOU)


class SeasonBoardSerializer(LinksSerializer):
    first_day = DateField()
    last_day = DateField()
    results = SeasonListingSerializer(many=True)
    you = SeasonListingSerializer(allow_null=True, help_text=_YOU)


class AllTimeBoardSerializer(LinksSerializer):
    results = AllTimeListingSerializer(many=True)
    you = AllTimeListingSerializer(allow_null=True, help_text=_YOU)


class GroupSerializer(Serializer):
    code = CharField(help_text="Give it as `group` to any board.")
    name = CharField()
    first_day = DateField()


class GroupListSerializer(LinksSerializer):
    results = GroupSerializer(many=True)


class StreakSerializer(Serializer):
    current = IntegerField()
    longest = IntegerField()
