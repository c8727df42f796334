"""Least squares: the weighted sum with the smallest squared errors."""
