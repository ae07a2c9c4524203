"""Celery: queues and the schedule."""
