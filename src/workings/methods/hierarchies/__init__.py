"""Hierarchies: clusters within clusters, made by joining the nearest two again and again."""
