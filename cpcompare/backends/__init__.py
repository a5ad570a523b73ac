"""One file for each kind of solver."""
