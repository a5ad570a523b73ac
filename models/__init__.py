"""Each problem in the modelling API of a solver library. Nothing here imports cpcompare.

Each file runs alone, and ends by solving its textbook model with the library's own calls. So a
helper that two files need is written out in both.
"""
