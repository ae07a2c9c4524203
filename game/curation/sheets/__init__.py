"""Deals as people type them and as spreadsheets save them. Nothing here touches the database."""
