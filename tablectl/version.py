"""The release's number. The build reads it from here, and CHANGELOG.md has a section for it."""

VERSION = "0.3.0"


def build_name(software_hash: str) -> str:
    """Builds between two releases share a number, so the start of their files' hash is added."""
    return f"{VERSION}+{software_hash[:8]}" if software_hash else VERSION
