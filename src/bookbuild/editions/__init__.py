"""The full edition: the site with its notebooks, PDF, offline copy and wheel."""
