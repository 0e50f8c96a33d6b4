"""The parts that every screen is made of, in the colours, type and zoom of the theme."""
