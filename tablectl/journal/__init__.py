"""The record of all that happens at a table, and the pictures and films kept beside it."""
