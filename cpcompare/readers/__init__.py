"""Instance files, in the forms people have them."""
