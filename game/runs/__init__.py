"""The Run: three minutes to fold as many rows as one can."""
