"""Turns checked effect objects into the steps and closures that a machine runs."""
