"""Errors that the CLI, the API and the pages each report in their own way."""


class StoreError(Exception):
    """The database couldn't be opened, read or written."""


class NotFoundError(LookupError):
    """No run, report, item or document has that id."""
