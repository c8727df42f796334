"""Logistic regression: a weighted sum, turned into a probability."""
