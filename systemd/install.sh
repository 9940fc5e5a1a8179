#!/usr/bin/env bash
# Takes Raspberry Pi OS to a running table. Run it again to upgrade: it keeps data, config and passwords.
set -euo pipefail
umask 022
here=$(cd "$(dirname "$0")" && pwd)
PATH=$PATH:/usr/sbin:/sbin
root="" table="" stations=(stick)

fail() { echo "install.sh: $*" >&2; exit 2; }
usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--table NAME] [--station NAME]... [--root DIR]

  --table NAME    the table's name, at the first install (default: table1)
  --station NAME  also make a broker account for a station of this name
  --root DIR      lay everything out under DIR; install no system package, and start nothing
END
}

while [ $# -gt 0 ]; do
    case $1 in
        -h | --help) usage; exit ;;
        --table | --station | --root) [ -n "${2:-}" ] || fail "$1 needs a value" ;;
        *) usage >&2; fail "$1 is not an option" ;;
    esac
    [[ $1 = --root || $2 =~ ^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$ ]] ||
        fail "$1 takes up to 64 letters, digits, dashes or underscores"
    case $1:${2,,} in
        --station:controller | --station:viewer | --station:terminal | --station:keypad | --station:buttons)
            fail "the name $2 is taken; give the station another" ;;
        --station:*) stations+=("$2") ;;
        --table:*) table=$2 ;;
        --root:*) mkdir -p "$2"; root=$(cd "$2" && pwd) ;;
    esac
    shift 2
done

etc=$root/etc/tablectl venv=$root/opt/tablectl
[ -n "$root" ] || [ "$(id -u)" = 0 ] || fail "run it with sudo"
if [ -n "$table" ] && [ -e "$etc/config.toml" ] && ! grep -qF "table = \"$table\"" "$etc/config.toml"; then
    fail "this table has a name already; to change it, edit $etc/config.toml"
fi
# A config that does not use our accounts has its own broker, which may be on Mosquitto's port.
our_broker() { [ ! -e "$etc/config.toml" ] || grep -q '^[^#]*accounts/controller.password' "$etc/config.toml"; }

# Gives a file to a user of the system that is being installed. A scratch root may have no such user.
give() {
    local ids
    ids=$(awk -F: -v user="$1" '$1 == user { print $3 ":" $4 }' "$root/etc/passwd")
    if [ -n "$ids" ] && [ "$(id -u)" = 0 ]; then chown "$ids" "$2"; fi
}

# Writes standard input to a file that only its owner can read, whole or not at all.
private() {
    (umask 077; cat >"$2.new")
    give "$1" "$2.new"
    mv "$2.new" "$2"
}

random_hex() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

packages() {
    local wanted=(python3-venv python3-lgpio) package missing=()
    if our_broker; then wanted+=(mosquitto); fi
    for package in "${wanted[@]}"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] || apt-get update -qq
    for package in "${missing[@]}"; do
        if [ "$package" = python3-lgpio ] && [ -z "$(apt-cache policy "$package")" ]; then
            echo "This system has no $package, as Raspberry Pi OS has, so lamps and buttons will not work."
        else
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$package" >/dev/null
        fi
    done
}

environment() {
    local python=${PYTHON:-/usr/bin/python3} pins=()
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "this needs Python 3.11 or later"
    # The system's packages are for lgpio and picamera2. Bookworm's picamera2 breaks under numpy 2.
    "$python" -m venv --system-site-packages "$venv"
    if "$python" -I -c 'import numpy, sys; sys.exit(numpy.__version__[0] != "1")' 2>/dev/null; then
        pins=('numpy<2' 'opencv-python-headless<4.12')
    fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$(dirname "$here")" "${pins[@]}"
    install -d "$root/usr/local/bin"
    ln -sfn /opt/tablectl/bin/tablectl "$root/usr/local/bin/tablectl"
}

system_files() {
    install -D -m 644 "$here/sysusers.conf" "$root/etc/sysusers.d/tablectl.conf"
    systemd-sysusers --root="${root:-/}" "$root/etc/sysusers.d/tablectl.conf" 2>&1 | sed '/^Creating/d'
    install -D -m 644 "$here/udev.rules" "$root/etc/udev/rules.d/70-tablectl.rules"
    install -D -m 644 -t "$root/etc/systemd/system" "$here"/*.service
    systemctl --quiet --root="${root:-/}" enable tablectl.service tablectl-station.service
    install -d -m 755 "$etc"
    install -d -m 700 "$root/var/lib/tablectl"
    give tablectl "$root/var/lib/tablectl"
}

# Each file in accounts/ is one account. The broker's files are made anew from them.
accounts() {
    local name file owner mosquitto=$root/etc/mosquitto
    install -d -m 755 "$etc/accounts" "$mosquitto/conf.d"
    for name in controller viewer "${stations[@]}"; do
        file=$etc/accounts/$name.password
        if [ "$name" = controller ]; then owner=tablectl; else owner=tablectl-station; fi
        [ -s "$file" ] || random_hex | private "$owner" "$file"
    done
    for file in "$etc"/accounts/*.password; do
        echo "$(basename "$file" .password):$(tr -d '\r\n' <"$file")"
    done | private root "$mosquitto/tablectl.passwords"
    mosquitto_passwd -U "$mosquitto/tablectl.passwords"
    give mosquitto "$mosquitto/tablectl.passwords"
    {
        cat "$here/mosquitto/table.acl"
        for file in "$etc"/accounts/*.password; do
            name=$(basename "$file" .password)
            case $name in controller | viewer) continue ;; esac
            sed "s/STATION/$name/" "$here/mosquitto/station.acl"
            grep '^topic read ' "$here/mosquitto/table.acl"
        done
    } | private mosquitto "$mosquitto/tablectl.acl"
    install -m 644 "$here/mosquitto/table.conf" "$mosquitto/conf.d/tablectl.conf"
}

first_config() {
    [ -e "$etc/supervisors.json" ] ||
        echo "{\"version\": 1, \"salt\": \"$(random_hex)\", \"supervisors\": {}}" | private tablectl "$etc/supervisors.json"
    sed "s/table1/${table:-table1}/" "$here/config.toml" >"$etc/config.toml"
}

[ -n "$root" ] || packages
environment
system_files
if our_broker; then accounts; else echo "The config names its own broker, so Mosquitto is left as it is."; fi
[ -e "$etc/config.toml" ] || first_config
"$venv/bin/tablectl" config "$etc/config.toml"

if [ -z "$root" ]; then
    if udevadm control --reload 2>/dev/null; then # a container has no udev
        udevadm trigger --subsystem-match={tty,gpio,spidev,dma_heap}
    fi
    systemctl daemon-reload
    if our_broker; then systemctl --quiet enable mosquitto; systemctl restart mosquitto; fi
    systemctl restart tablectl tablectl-station
    echo "The table is running. Open http://127.0.0.1:8080/ on this machine."
fi
echo "To give a supervisor a PIN: sudo tablectl supervisor NAME --config /etc/tablectl/config.toml"
