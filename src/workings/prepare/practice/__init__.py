"""Practice in summarizing and repairing data."""
