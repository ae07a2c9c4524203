"""A session stores the dotted path of the backend that signed it in, and that path has changed."""

from itertools import islice
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations

OLD, NEW = "accordion_site.accounts.sessions.Backend", "accounts.sessions.Backend"


def rename_backend(apps: Any, schema_editor: Any) -> None:
    sessions, store = apps.get_model("sessions", "Session").objects, SessionStore()
    rows = sessions.iterator()
    while batch := list(islice(rows, 1000)):
        changed = []
        for session in batch:
            data = store.decode(session.session_data)
            if data.get(BACKEND_SESSION_KEY) == OLD:
                session.session_data = store.encode(data | {BACKEND_SESSION_KEY: NEW})
                changed.append(session)
        sessions.bulk_update(changed, ["session_data"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_signing_in"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend)]
