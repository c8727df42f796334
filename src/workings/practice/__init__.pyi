from workings.exercises.marking import Mark
from workings.exercises.marks import Marks
from workings.exercises.problem import Problem
from workings.practice.catalog import kinds, problem

__all__ = ["Mark", "Marks", "Problem", "kinds", "problem"]
