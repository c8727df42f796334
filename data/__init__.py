"""The book's data sets as CSV files, with a card for each. Load them with `workings.datasets`."""
