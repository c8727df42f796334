"""What the book adds to Material for MkDocs: templates, fonts and entries for its search."""
