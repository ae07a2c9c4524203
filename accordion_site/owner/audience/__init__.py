"""Who plays, counted from the site’s own tables."""
