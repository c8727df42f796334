"""Ridge and lasso: least squares with a penalty on large weights."""
