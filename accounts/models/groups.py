import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone


def new_group_code() -> str:
    return secrets.token_hex(6)


def new_invitation() -> str:
    return secrets.token_hex(12)


class Group(models.Model):
    code = models.SlugField(unique=True, default=new_group_code, help_text="Names it in links.")
    name = models.CharField(max_length=40)
    # `pass_on_groups` hands a group over before its owner's account is deleted.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, related_name="+", on_delete=models.CASCADE)
    first_day = models.DateField(default=timezone.localdate)
    invitation = models.SlugField(
        unique=True, null=True, blank=True, default=new_invitation, help_text="Null once revoked."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    group = models.ForeignKey(Group, related_name="memberships", on_delete=models.CASCADE)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, related_name="memberships", on_delete=models.CASCADE
    )
    joined_on = models.DateField(default=timezone.localdate)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="one_membership", fields=["group", "user"])]

    def __str__(self) -> str:
        return f"{self.user} in {self.group}"
