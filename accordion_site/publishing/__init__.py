"""What other sites and programs are shown of this one: the feed, previews and the frame."""
