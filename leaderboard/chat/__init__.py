"""Posting a group's results to its chat, through a webhook that its owner has pasted."""
