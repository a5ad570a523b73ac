"""The entry point of the `cpcompare` command."""

from cpcompare.commands.main import main

__all__ = ["main"]
