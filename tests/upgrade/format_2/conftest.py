import pytest

pytest.register_assert_rewrite("tests.upgrade.format_2.released")

from tests.upgrade.format_2.released import FORMAT_2  # noqa: E402


@pytest.fixture
def release():
    return FORMAT_2
