"""Errors that the CLI, the API and the pages each report in their own way."""


class StoreError(Exception):
    """The database couldn't be opened, read or written."""


class NotFoundError(LookupError):
    """No run, report, item or document has that id."""


class BusyError(Exception):
    """Too much work waits already. The same request may succeed later."""


class WorkerError(Exception):
    """A worker process ended before it had its result."""
