"""Runs a fixture on its real framework and holds the scanner to what happened. Knows no framework."""
