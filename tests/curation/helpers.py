import csv
import html
import io
from datetime import timedelta
from pathlib import Path

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.test import Client
from openpyxl import Workbook

from game.curation import generating, importing
from game.curation.models import Candidate
from game.deals import stocking
from game.rules import Level
from game.solver import bands
from tests.helpers import NOON, make_deal, winnable

DEAD_DEAL = (Path(__file__).parents[1] / "data/dead-deal.txt").read_text().strip()


def day(offset):
    """Counted from the Monday that the tests take for today."""
    return NOON.date() + timedelta(days=offset)


def cards(seed):
    return str(winnable(f"upload {seed}")[0])


def staff(name, role):
    """A signed-in client, with its `user`."""
    client = Client()
    client.user = get_user_model().objects.create_user(name, is_staff=True)
    client.user.groups.set(Group.objects.filter(name=role))
    client.force_login(client.user)
    return client


def make_candidate(weekday=3, level=Level.CLASSIC, **fields):
    """A solved candidate as hard as the scheduler would deal on this day of the week."""
    chance = sum(bands.WEEK[level][weekday]) / 2
    chances = {"casual_chance": chance, "taught_chance": chance}
    deal = make_deal(level, difficulty=bands.WEEKDAYS[weekday], **chances)
    return Candidate.objects.create(deal=deal, **fields)


def work():
    """Do, here and now, what the batch worker would."""
    for step in (
        generating.make_next_candidate,
        stocking.solve_next_waiting,
        stocking.rate_next_unrated,
        importing.schedule_next_upload,
    ):
        while step():
            pass


def text_of(response):
    return html.unescape(response.content.decode())


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def workbook(*rows, **other_sheets):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for name, row in other_sheets.items():
        book.create_sheet(name).append(row)
    book.save(file)
    return file.getvalue()
