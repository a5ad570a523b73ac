"""The version. A Dask worker must have the same one as the count that it serves."""

VERSION = "1.1.0"
