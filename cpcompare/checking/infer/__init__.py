"""Guesses how to call a submission and read its answers, by trial on small cases.

`solver` chooses among the `entries` of a file, `calls` tries the ways to call one, `readings`
picks the reading that fits its answers, and `confidence` turns the best attempt into an Adapter.
"""
