"""The real settings, with the bare view added to the real URLs."""

from accordion_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.bare"
