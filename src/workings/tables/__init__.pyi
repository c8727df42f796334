from workings.tables.columns import is_missing
from workings.tables.table import Table
from workings.tables.undefined import Undefined
from workings.tables.worked_table import WorkedTable

__all__ = ["Table", "Undefined", "WorkedTable", "is_missing"]
