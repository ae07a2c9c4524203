from celery.signals import task_failure
from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class OwnerConfig(AppConfig):
    name = "accordion_site.owner"
    default = True

    def ready(self) -> None:
        from accordion_site.owner.health import record_failure
        from accordion_site.owner.roles import create_roles

        post_migrate.connect(create_roles, sender=self)
        task_failure.connect(record_failure)


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "accordion_site.owner.site.Site"
