"""Search, verdicts and difficulty. Importing this package alone does not load numba."""
