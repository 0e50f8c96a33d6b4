"""The failures that a person is told about in a plain sentence."""


class LuckdeskError(Exception):
    """Carries a sentence fit to show as it is."""


class Refused(LuckdeskError):
    """Bad input, or something that the rules do not allow. Nothing has changed."""


class StorageError(LuckdeskError):
    """A file or folder could not be read or written."""
