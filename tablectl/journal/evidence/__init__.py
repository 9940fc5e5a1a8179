"""The pictures and films beside a journal: how they are written, held and let go."""
