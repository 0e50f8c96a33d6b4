"""Luckdesk: an offline character sheet for tabletop games with a Luck rule.

The public interfaces are the command line and the file format. Every module is internal.
"""

__version__ = "0.1.0"
