"""Gaussian mixtures: overlapping clouds, in which every row has a share."""
