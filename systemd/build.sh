# Part of install.sh. It builds a version beside the one in use, and changes nothing that runs.

has_package() { dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'; }

packages() {
    local wanted=(python3-venv) package missing=()
    [ -n "$floor" ] || wanted+=(python3-lgpio)
    [ -z "$floor$join" ] || wanted+=(openssl)
    if our_broker; then wanted+=(mosquitto); fi
    for package in "${wanted[@]}"; do
        has_package "$package" || missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] || [ -n "$wheels" ] || apt-get update -qq
    for package in "${missing[@]}"; do
        if [ "$package" = python3-lgpio ] && { [ -n "$wheels" ] || [ -z "$(apt-cache policy "$package")" ]; }; then
            say "This system has no $package, as Raspberry Pi OS has, so lamps and buttons will not work."
        elif [ -n "$wheels" ]; then
            fail "$package is not installed, and --wheels uses no network; install it first"
        else
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$package" >/dev/null
        fi
    done
}

# Sets `release`, and what pip is to install: `source`, held to `pins`.
choose_source() {
    local clone found
    clone=$(dirname "$here")
    [ -e "$clone/tablectl/version.py" ] || fail "to install, run the install.sh in a clone"
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "this needs Python 3.11 or later"
    release=$(sed -n 's/^VERSION = "\(.*\)"$/\1/p' "$clone/tablectl/version.py")
    source=$clone
    if [ -n "$wheels" ]; then
        found=("$wheels/tablectl-$release"-*.whl)
        source=${found[0]}
        [ -e "$source" ] || fail "$wheels has no wheel of tablectl $release; see --save-wheels"
    fi
    # The system's packages are for lgpio and picamera2. Bookworm's picamera2 breaks under numpy 2.
    pins=()
    if "$python" -I -c 'import numpy, sys; sys.exit(numpy.__version__[0] != "1")' 2>/dev/null; then
        pins=('numpy<2' 'opencv-python-headless<4.12')
    fi
}

# The same sources on the same Python give the same word, so a second run builds nothing.
fingerprint() {
    {
        "$python" --version
        echo "${pins[@]}"
        cat "$here"/*.* "$here"/mosquitto/*
        if [ -f "$source" ]; then
            cat "$source"
        else
            cd "$source"
            find pyproject.toml tablectl firmware_bridge -type f -not -path '*/__pycache__/*' -print0 |
                LC_ALL=C sort -z | xargs -0 sha256sum
        fi
    } | sha256sum | cut -c 1-8
}

new_environment() {
    "$python" -m venv --system-site-packages --without-pip "$1"
    "$1/bin/python" -c 'import pip' 2>/dev/null || "$1/bin/python" -m ensurepip >/dev/null
}

pip_in() { "$1/bin/python" -m pip --quiet --disable-pip-version-check "${@:2}"; }

# Takes a version's folder. Only a folder that has the file `built` is whole.
build() {
    local folder=$opt/$1 index=()
    [ ! -e "$folder/built" ] || return 0
    say "Building $(name_of "$1")."
    rm -rf "$folder"
    new_environment "$folder"
    [ -z "$wheels" ] || index=(--no-index --find-links "$wheels")
    pip_in "$folder" install "${index[@]}" "$source" "${pins[@]}" || fail "the build failed, and nothing was changed"
    cp -r "$here" "$folder/system"
    sync -f "$folder"
    touch "$folder/built"
}

save_wheels() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    new_environment "$scratch"
    pip_in "$scratch" wheel --wheel-dir "$1" "$source" "${pins[@]}"
    say "$1 holds tablectl $release and all that it needs, for machines like this one."
}
