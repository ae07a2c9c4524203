"""Real processes share out the cores, as a web server's workers do."""

import json
import os
import subprocess
import sys

import pytest

CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
WORKER = """
import os, sys
from accordion_site.stack.cores import keep_to_own_cores
keep_to_own_cores(int(sys.argv[1]))
print(sorted(os.sched_getaffinity(0)), flush=True)
sys.stdin.read()
"""

pytestmark = pytest.mark.skipif(len(CORES) < 2, reason="needs Linux and two cores")


@pytest.fixture
def start():
    """Starts one of so many processes, and gives it with its cores."""
    started = []

    def start(of):
        command = [sys.executable, "-c", WORKER, str(of)]
        started.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        return started[-1], json.loads(started[-1].stdout.readline())

    yield start
    for process in started:
        process.communicate()


def test_no_core_is_shared_or_left_out_and_a_replacement_takes_the_free_ones(start):
    (first, its), (_, others) = start(of=2), start(of=2)
    assert sorted(its + others) == CORES

    first.kill()
    first.wait()
    assert start(of=2)[1] == its


@pytest.mark.parametrize("processes", [1, len(CORES) + 1])
def test_a_lone_process_or_one_of_too_many_keeps_every_core(start, processes):
    assert start(of=processes)[1] == CORES


def test_a_process_that_starts_before_the_one_it_replaces_has_gone_keeps_every_core(start):
    start(of=2), start(of=2)
    assert start(of=2)[1] == CORES
