"""The owner's side of the site: its identity, its audience, its health and the staff's roles."""
