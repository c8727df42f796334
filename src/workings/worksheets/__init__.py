"""Numbered versions of a sheet of problems, and their key, in formats that print."""
