"""Push messages to the browsers in which a player has allowed them."""
