import io
import random

from PIL import Image

from accordion_site.owner.identity.memory import refresh_identity, remember_identity
from accordion_site.owner.models import Identity


def set_identity(**fields):
    Identity.objects.update_or_create(pk=1, defaults=fields)
    return refresh_identity()


def forget_identity():
    """The process's copy outlives a test's database."""
    remember_identity(Identity(pk=1))


def picture(image=None, format="PNG", name="logo.png", **options):
    (image or Image.new("RGB", (300, 200), "red")).save(file := io.BytesIO(), format, **options)
    file.seek(0)
    file.name = name
    return file


def noise():
    """The picture that compresses worst."""
    return Image.frombytes("RGBA", (64, 64), random.Random(0).randbytes(64 * 64 * 4))
