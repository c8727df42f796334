"""Finding rows that are unlike the usual ones."""
