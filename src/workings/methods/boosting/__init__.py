"""Gradient boosting: small trees, each grown on what the earlier ones still get wrong."""
