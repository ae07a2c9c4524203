"""What holds for every form on the site, with no help from its view or its template."""
