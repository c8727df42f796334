from workings import datasets as datasets
from workings import explain as explain
from workings import plots as plots
from workings import practice as practice
from workings.core import *
from workings.evaluate import *
from workings.methods import *
from workings.prepare import *
from workings.reading.reader import read_table as read_table
from workings.tables import *
