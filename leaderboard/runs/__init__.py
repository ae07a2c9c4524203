"""The boards of Runs, and the check on their speed."""
