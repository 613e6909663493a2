"""What can go wrong with the data folder."""


class StoreError(Exception):
    """The data folder cannot be used. The message says why, and what to do next."""


class WriteFailedError(Exception):
    """Nothing of this write was kept."""
