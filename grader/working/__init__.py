"""Free-form working, marked line by line.

Each number in a line is traced to what it stands for: a given, a quantity of the graph, or an earlier line's result.
Working the line out again from those true values tells its method apart from its numbers, whatever route it takes.
"""

from grader.working.scoring import mark_working

__all__ = ["mark_working"]
