"""Who is listed on each board and at what rank, and the pages that show it."""
