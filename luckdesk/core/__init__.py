"""Dice, characters, actions, odds and journals: no game, no data folder, no Qt."""
