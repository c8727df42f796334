"""Figures of data and of its preparation."""
