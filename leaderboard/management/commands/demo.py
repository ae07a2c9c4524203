import shlex
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse


class Command(BaseCommand):
    help = "Fills an empty home with a month of simulated players, a group and a flag."

    def handle(self, *args: Any, **options: Any) -> None:
        from leaderboard import demo  # Here, so that `demo --help` does not load the solver.

        program = "./run" if Path(sys.argv[0]).name == "manage.py" else "accordion"
        if not demo.is_empty():
            raise CommandError(
                "This site already has deals or players, and the demo is kept apart from real "
                f"ones. Name an empty home: ACCORDION_HOME=/tmp/another-demo {program} demo"
            )
        self.stdout.write(f"Solving {demo.DAYS} days of deals and simulating their players...")
        self.stdout.flush()
        group, race, challenge = demo.fill()
        command = f"ACCORDION_HOME={shlex.quote(str(settings.ACCORDION_HOME))} {program}"
        self.stdout.write(
            f"""
The demo is ready. Its players are simulated: their names begin with "sim-", and nobody can
sign in as them.

Start the site:
    {command} up

Then, under the address that it prints:
    {reverse("leaderboard")}  the boards, with profiles and replays
    {reverse("invitation", args=[group.invitation])}  sign up and join "{group.name}" and its league
    {race.invitation}  a finished race
    {challenge.get_absolute_url()}  an open challenge
    {reverse("races")}  a public weekly race; the group has one of its own
    {reverse("admin:leaderboard_flag_changelist")}  a flagged result and a reported name

The last needs an administrator:
    {command} createsuperuser"""
        )
