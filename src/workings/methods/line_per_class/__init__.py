"""A least-squares line for each class."""
