"""Debian 12 and wheels for it, fetched from this machine's own sources and kept in a cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.support.programs import required

PROJECT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tablectl-vm"
SUITE = "bookworm"
# The installer asks for these versions where the system has numpy 1, as Bookworm does.
BOOKWORMS_PINS = ["numpy<2", "opencv-python-headless<4.12"]


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def cached(name, inputs, fill):
    """A folder that `fill` has filled. It is filled again whenever `inputs` differs."""
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]
    folder = CACHE / f"{name}-{digest}"
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        fill(draft)
        draft.rename(folder)
    return folder


def apt_sources():
    """On a machine that is not Debian there are none, and mmdebstrap uses its own default."""
    command = ["apt-get", "indextargets", "--format", "$(REPO_URI) $(CODENAME)", "Origin: Debian"]
    listed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    sources = set()
    for line in listed.splitlines():
        address, codename = line.split()
        _, dash, pocket = codename.partition("-")
        if pocket in ("", "security"):
            sources.add(f"deb {address} {SUITE}{dash}{pocket} main")
    return sorted(sources)


def bootstrap(root, packages, *options):
    mmdebstrap = required("mmdebstrap", package="mmdebstrap")
    include = f"--include={','.join(packages)}"
    # A mirror that this machine's apt accepts may need this machine's settings.
    settings = subprocess.check_output(["apt-config", "dump", "Acquire"], text=True)
    wanted = [line for line in settings.splitlines() if "::Proxy" in line or "::Check-" in line]
    apt_options = [f"--aptopt={line}" for line in wanted]
    run(mmdebstrap, "--quiet", include, *apt_options, *options, SUITE, root, *apt_sources())


def pip(*arguments):
    run(sys.executable, "-m", "pip", "--quiet", *arguments)


def for_bookworm(processor):
    """These options make pip choose wheels for Bookworm's Python and C library."""
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 37))]
    platforms = [f"--platform={tag}_{processor}" for tag in tags]
    return ["--python-version=3.11", "--only-binary=:all:", *platforms]


def requirements():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    return [*project["dependencies"], *BOOKWORMS_PINS]
