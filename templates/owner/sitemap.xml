<?xml version="1.0" encoding="UTF-8"?>{% load links %}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{% for path in paths %}
  <url><loc>{{ path|public_url }}</loc></url>{% endfor %}
</urlset>
