"""Each problem in the modelling API of a solver library. Nothing here imports cpcompare."""
