"""What every package may need: refusals, limits, lookups and waking a worker."""
