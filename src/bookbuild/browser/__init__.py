"""Python in the page: what the published edition needs to run and edit blocks."""
