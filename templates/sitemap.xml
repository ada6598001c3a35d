<?xml version="1.0" encoding="UTF-8"?>
<{{ root }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for address, changed in entries %}
<{{ item }}><loc>{{ address }}</loc>{% if changed %}<lastmod>{{ changed }}</lastmod>{% endif %}</{{ item }}>
{% endfor %}
</{{ root }}>
