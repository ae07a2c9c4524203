import pytest

from common.charts import Chart, Line, round_top


@pytest.mark.parametrize(("most", "top"), [(0, 2), (3, 4), (19, 20), (21, 40), (100, 100)])
def test_a_scale_is_round(most, top):
    assert round_top([0, None, most]) == top


def test_a_line_leaves_gaps_and_marks_its_last_points():
    line = Line("", [(0, 0), (1, 1), None, None, (4, 2)], dotted=1)
    (path,) = Chart(lines=[line], right=4, top=2).paths
    assert (path.stroke, path.dots) == ("M0,100L25,50h0M100,0h0", "M100,0h0")


def test_an_axis_can_run_downwards():
    chart = Chart(lines=[], right=1, top=1, bottom=5)
    assert [chart.y(piles) for piles in (1, 2, 5)] == [0, 25, 100]


def test_equal_values_lie_in_the_middle():
    assert Chart(lines=[], left=3, right=3, top=1).x(3) == 50
