"""Searches written by hand. Nothing here imports cpcompare: copy what you like."""
