"""Naive Bayes: start from how common each class is, and multiply in each piece of evidence."""
