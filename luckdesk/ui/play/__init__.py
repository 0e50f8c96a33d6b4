from luckdesk.ui.shell import Shell


def install(shell: Shell) -> None:
    pass
