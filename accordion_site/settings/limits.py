"""Every rate limit and size limit."""
