"""Problems on decision trees, and checks of a reader's own tree."""
