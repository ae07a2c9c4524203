"""Daily results added up: weeks, months, all time and streaks."""
