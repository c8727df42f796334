"""`read_table` is also offered beside the bundled data."""

from workings.reading.reader import read_table

__all__ = ["read_table"]
