"""What the site's owner sees: the admin's first page, health and roles."""
