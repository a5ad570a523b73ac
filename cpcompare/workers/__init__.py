"""Processes, their limits and their restarts. Nothing here knows what a worker is running."""
