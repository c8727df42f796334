"""Fitting by search: gradient descent, the grid and the particle swarm."""
