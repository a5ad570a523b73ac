"""Searches compiled by Numba."""
