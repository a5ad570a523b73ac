"""Running solvers: in worker processes, under limits, timed and checked."""
