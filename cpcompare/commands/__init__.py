"""The command line. Each command is a module: its docstring, `add_arguments` and `run`."""
