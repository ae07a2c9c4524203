"""Whose site this is: its name, logo, contact, pages and banner."""
