"""Turns Markdown pages with Python blocks into a site, notebooks and a PDF."""
