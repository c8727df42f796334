"""Work the results into a page, as HTML or as plain text."""
