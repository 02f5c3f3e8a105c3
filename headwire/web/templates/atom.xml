<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ origin }}{{ request.path }}</id>
  <title type="text">{{ title }}</title>
  <updated>{{ updated|iso }}</updated>
  <author><name>Headwire</name></author>
  <link rel="self" type="application/atom+xml" href="{{ origin }}{{ request.path }}"/>
  <link rel="alternate" type="text/html" href="{{ origin }}/"/>
  {% for story in stories %}
  <entry>
    <id>{{ origin }}/stories/{{ story.story_id }}</id>
    <title type="text">{{ story.headline }}</title>
    <link rel="alternate" type="text/html" href="{{ origin }}/stories/{{ story.story_id }}"/>
    <published>{{ story.first_published_at|iso }}</published>
    <updated>{{ story.generated_at|iso }}</updated>
    <summary type="text">{{ story.article_count|counted("article") }} from {{ story.source_count|counted("outlet") }}</summary>
  </entry>
  {% endfor %}
</feed>
