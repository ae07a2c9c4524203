"""What every package may need: refusals, limits, guards on forms, lookups and waking a worker."""
