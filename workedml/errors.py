"""The one error that is the user's to mend. Any other is a bug, and is never shown as advice."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause and a remedy, with users' text in “curly quotes”."""
