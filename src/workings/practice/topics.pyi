from workings.methods.least_squares.practice import least_squares

__all__ = ["least_squares"]
