"""Modules compiled from the Designer files in `forms/`, by `python forms/compile.py`."""
