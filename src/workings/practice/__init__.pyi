from workings.exercises.marking import Mark
from workings.exercises.marks import Marks
from workings.exercises.problem import Problem
from workings.exercises.trial import Report
from workings.practice.catalog import check, checks, describe, kinds, problem

__all__ = ["Mark", "Marks", "Problem", "Report", "check", "checks", "describe", "kinds", "problem"]
