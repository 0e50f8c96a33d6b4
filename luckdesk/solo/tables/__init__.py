"""The player's own random tables: reading them as people write them, and rolling on them."""
