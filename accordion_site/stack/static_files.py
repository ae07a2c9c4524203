"""Static files are collected under hashed names, and compressed, whenever their sources change."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from accordion_site.stack.home import Home, locked

_COMMENT_LINE = re.compile(rb"^[ \t]*(//.*|/\*((?!\*/).)*\*/)$", re.MULTILINE)


def as_served(name: str, source: bytes) -> bytes:
    """Our own scripts and styles lose their lines of comment, which are a fifth of their weight.

    The lines stay, empty, so that an error's line number is that of the source.
    """
    return _COMMENT_LINE.sub(b"", source) if name.startswith(("js/", "css/")) else source


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Only our own scripts have their imports hashed: libraries import files they do not ship.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", CompressedManifestStaticFilesStorage._js_module_import_aggregation_patterns[1]),
    )
    # A pass for each link in a chain of imports.
    max_post_process_passes = 20

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A page asks for dozens, and the manifest is read only once.
        self.url = cache(super().url)

    def _save(self, name: str, content: "File[bytes]") -> Any:
        return super()._save(name, ContentFile(as_served(name, b"".join(content.chunks()))))

    def create_compressor(self, **kwargs: Any) -> Compressor:
        # Where Brotli happens to be installed, it would add a minute to the start.
        return Compressor(use_brotli=False, **kwargs)


def collect_if_changed() -> None:
    home = Home(settings.ACCORDION_HOME)
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    sources = _fingerprint()
    with locked(home.run / "static.lock"):
        if not stamp.exists() or stamp.read_text() != sources:
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(sources)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    files = (Path(storage.path(name)) for each in get_finders() for name, storage in each.list([]))
    for file in sorted(files):
        status = file.stat()
        digest.update(f"{file} {status.st_size} {status.st_mtime_ns}\n".encode())
    return digest.hexdigest()
