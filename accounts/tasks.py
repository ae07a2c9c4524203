from celery import shared_task

from accounts import mail


@shared_task
def send_mail() -> None:
    mail.send_pending()
