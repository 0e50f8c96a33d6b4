"""The features of the window. Each adds its own screens and commands, and loads the rest on use."""

from luckdesk.ui import character, exchange, play, printing, rules, safety, solo, table

INSTALLERS = (
    safety.install,
    play.install,
    character.install,
    rules.install,
    table.install,
    solo.install,
    printing.install,
    exchange.install,
)
