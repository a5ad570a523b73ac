"""Tests a solver that someone else wrote, and says what is wrong with it."""
