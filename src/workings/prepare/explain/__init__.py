"""Worked tables of summaries and of preparation."""
