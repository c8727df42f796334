"""Worked tables of neural networks."""
