"""Exporting and importing a schedule, as a curator does."""

import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile

COLUMNS = ["date", "level", "title", "note", "cards"]


def days_in(file, columns=COLUMNS):
    rows = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    return [[row[column] for column in columns] for row in rows]


def export(curator, first, last):
    form = {"first": first, "last": last, "confirm": "on"}
    return curator.post("/admin/export/", form).content


def send_schedule(curator, schedule, **form):
    file = SimpleUploadedFile("schedule.csv", schedule)
    return curator.post(
        "/admin/import/", {"file": file, "level": "classic", "confirm": "on", **form}
    )
