"""A full race against a throwaway site."""
