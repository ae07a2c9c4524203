"""Fair-play flags, reported names, and what moderators decide about them."""
