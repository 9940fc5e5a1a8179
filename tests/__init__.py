"""A regular package, since crapssim installs a top-level `tests` that would otherwise win."""
