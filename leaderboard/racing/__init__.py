"""What races and challenges need from groups and bans."""
