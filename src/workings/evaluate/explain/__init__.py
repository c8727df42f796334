"""Worked tables that judge a model."""
