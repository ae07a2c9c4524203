"""Private groups, their members and their invitations."""
