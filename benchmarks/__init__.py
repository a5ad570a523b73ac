"""Every speed and memory figure in docs/performance.md comes from `python -m benchmarks`."""
