"""The release's number. The build reads it from here, and CHANGELOG.md has a section for it."""

VERSION = "0.2.0"
