"""Problems on judging a model, and checks of a reader's own measures."""
