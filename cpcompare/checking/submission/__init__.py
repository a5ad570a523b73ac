"""Loads a submission and runs it, in another process and under limits."""
