from tests.owner.conftest import _plain_identity, owner  # noqa: F401
