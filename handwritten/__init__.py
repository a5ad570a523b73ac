"""Searches written by hand. Nothing here imports cpcompare: copy what you like.

The file named for a problem, such as queens.py, runs alone. Its class can be searched by a copy
of template.py. The other files build on those, and need this package.
"""
