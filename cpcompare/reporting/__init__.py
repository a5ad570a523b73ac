"""One Document, written in every format. Nothing here knows what kind of result it holds."""
