{% load static %}// Each import has a hashed name, so a change to one changes this file, and browsers update.
self.settings = {{ settings|safe }};
importScripts("{% static 'js/offline/worker.js' %}");
importScripts("{% static 'js/push/worker.js' %}");
