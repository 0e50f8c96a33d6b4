"""Play without a GM: the oracle, prompts and random tables. It works with every game."""
