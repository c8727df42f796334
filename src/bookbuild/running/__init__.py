"""Run blocks, each in a process of its own, and keep their results."""
