"""Everything that runs the site: its servers, its processes and their health."""
