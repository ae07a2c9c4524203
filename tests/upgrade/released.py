"""The site that version 0.1.0 made, and what it answered. Its README says who did what."""

from functools import partial

from tests.upgrade.releases import Release, StoredGame, cut_to
from tests.upgrade.seasons import in_points

FORMAT_1 = Release(1)
FOLDER, SITE, ANSWERS, NOW = FORMAT_1.folder, FORMAT_1.site, FORMAT_1.answers, FORMAT_1.now
TODAY = "2026-12-02"

visitor = FORMAT_1.visitor
OldGame = partial(StoredGame, FORMAT_1)


def then_and_now(name, part):
    """As the release's own, but with its seasons counted in points."""
    answers, client = ANSWERS["get"][name], visitor(name)
    then = {path: in_points(path, answers) for path in answers if part in path}
    assert then
    return then, cut_to({path: client.get(path).json() for path in then}, then)
