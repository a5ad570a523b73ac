"""What the problems' folders are built from."""
