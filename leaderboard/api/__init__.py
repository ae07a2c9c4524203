"""The boards, groups and streak in the JSON API."""
