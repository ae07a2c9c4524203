import pytest
from django.urls import reverse

from game.coach.wording import spoken
from game.puzzles.course.lessons import LESSONS
from game.rules import format_line
from game.solver.search import solve

WHOLE = LESSONS[-1].drills[0]


def send(client, url, **command):
    """As the table's script does."""
    return client.post(url, {"version": 0, **command}, headers={"HX-Request": "true"})


def win(client, lesson, number):
    drill, url = lesson.drills[number - 1], reverse("course-drill", args=[lesson.slug, number])
    finish = solve(drill.start.replay(drill.guided), 1).moves
    *before, last = (*drill.guided, *finish)
    return send(client, f"{url}?line={format_line(before)}", move=str(last)).json()


def test_the_course_is_finished_lesson_by_lesson_with_no_database(client):
    for lesson in LESSONS:
        for number, drill in enumerate(lesson.drills, 1):
            assert client.get("/course/").context["upcoming"] == lesson
            state = win(client, lesson, number)
            assert (state["status"], state["locked"]) == ("won", True)
            assert state["said"] == spoken(str(drill.praise))
    assert "6 of 6 lessons finished" in client.get("/course/").text
    assert f'href="{reverse("home")}"' in state["parts"]["onward"]


def test_a_losing_move_is_explained_and_can_be_taken_back_after_playing_on(client):
    lost = send(client, "/course/top-card/", move="9H>KH").json()
    assert lost["said"] == (
        "9 of hearts onto king of hearts loses the win. "
        "After that, nothing can ever match the king of clubs."
    )
    later = send(client, lost["url"], move="9H>TH").json()
    assert later["said"] == lost["said"]
    assert 'name="jump" value="0"' in later["parts"]["onward"]
    assert send(client, later["url"], jump=0).json()["line"] == ""


def test_a_hint_is_given_only_when_asked_for(client):
    assert client.get("/course/top-card/").context["state"]["hint"] == ""
    assert client.get("/course/top-card/?hint").context["state"]["hint"] == "KH>TH"


def test_without_a_script_a_pile_is_picked_and_then_moved(client):
    assert 'value="KH&gt;TH"' in client.post("/course/top-card/", {"pick": "KH"}).text
    assert "keeps the win" in client.post("/course/top-card/", {"move": "KH>TH"}, follow=True).text


def test_the_guided_game_takes_back_another_move_without_calling_it_lost(client):
    other = next(move for move in WHOLE.start.legal_moves() if move != WHOLE.guided[0])
    reply = send(client, "/course/whole-game/", move=str(other))
    assert (reply.status_code, reply.json()["line"]) == (422, "")
    assert "That may win too" in reply.json()["parts"]["note"]
    assert reply.json()["hint"] == str(WHOLE.guided[0])
    assert client.get("/course/whole-game/", {"line": str(other)}).url == "/course/whole-game/"


@pytest.mark.parametrize("line", ["x", "KH>KC", "KH>TH " * 500, "<b>>\x00"])
def test_a_line_that_cannot_be_played_starts_the_row_again(client, line):
    assert client.get("/course/top-card/", {"line": line}).url == "/course/top-card/"


@pytest.mark.parametrize("path", ["nothing/", "order/0/", "order/3/"])
@pytest.mark.django_db
def test_there_is_no_other_lesson(client, path):
    assert client.get(f"/course/{path}").status_code == 404


def test_a_damaged_cookie_keeps_the_lessons_that_it_names(client):
    client.cookies["course"] = "order..<b>"
    assert client.get("/course/").context["finished"] == [LESSONS[0]]
