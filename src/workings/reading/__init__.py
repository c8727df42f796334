"""Read a CSV file or a workbook, as people save them, into a Table."""
