"""Settings, a file for each concern. docs/settings.md lists what the environment can change."""

import django_stubs_ext

from accordion_site.settings.accounts import *  # noqa: F403
from accordion_site.settings.api import *  # noqa: F403
from accordion_site.settings.base import *  # noqa: F403
from accordion_site.settings.environment import *  # noqa: F403
from accordion_site.settings.languages import *  # noqa: F403
from accordion_site.settings.limits import *  # noqa: F403
from accordion_site.settings.sign_in import *  # noqa: F403
from accordion_site.settings.tasks import *  # noqa: F403

# Lets annotations such as ModelAdmin[Deal] be evaluated.
django_stubs_ext.monkeypatch()
