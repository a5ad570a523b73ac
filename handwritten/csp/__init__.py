"""The textbook ladder: one search for every problem whose constraints each join two variables.

It is a *ladder* because each strategy adds something to a simpler one, from plain backtracking up.

Read in this order: network (the problem), strategy (the parts and their names), state (domains
and the trail), inference, ordering, search. `local` is min-conflicts, and `report` holds the
counters and what a listener is told.
"""
