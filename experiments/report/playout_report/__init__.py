"""Draws the tables of a results folder, and gathers them in one page."""
