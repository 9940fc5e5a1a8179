"""The record of a table: append-only, hash-chained, and on disk before anything else."""
