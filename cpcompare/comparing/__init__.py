"""A comparison: plan it, measure each solver, give the verdict, and lay out the report."""
