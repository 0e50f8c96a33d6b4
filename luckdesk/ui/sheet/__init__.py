"""A character's sheet, made wholly from what their game declares."""
