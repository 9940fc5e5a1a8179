#!/usr/bin/env bash
# Takes Raspberry Pi OS to a running table. Run it again to upgrade: it keeps data, config and passwords.
set -euo pipefail
umask 022
here=$(cd "$(dirname "$0")" && pwd -P)
PATH=$PATH:/usr/sbin:/sbin
python=${PYTHON:-/usr/bin/python3}
action=install root="" table="" wheels="" wheels_to_save="" setup="" stations=(stick) sensors=()
source "$here/build.sh"
source "$here/system_files.sh"
source "$here/switch.sh"
source "$here/setup_rights.sh"

# The terminal may have gone, and that must not stop a switch.
say() { echo "$*" || true; }
fail() { say "install.sh: $*" >&2; exit 2; }
usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--table NAME] [--station NAME]... [--sensor NAME]...
                               [--allow-setup | --forbid-setup] [--wheels DIR] [--root DIR]
       sudo systemd/install.sh --rollback | --finish [--root DIR]
       systemd/install.sh --save-wheels DIR

  --table NAME       the table's name, at the first install (default: table1)
  --station NAME     also make a broker account for a station of this name
  --sensor NAME      also make the broker account sensor.NAME, for a sensor of your own
  --allow-setup      let a supervisor change the config from the station; upgrades keep this
  --forbid-setup     undo that
  --wheels DIR       install from this folder of wheels, with no network
  --save-wheels DIR  only fill such a folder, on a machine like the table's that has a network
  --rollback         go back to the version before this one
  --finish           only prove or undo a switch that was cut short; this is done at each boot
  --root DIR         lay everything out under DIR; install no system package, and start nothing
                     unless SYSTEMCTL names a program that starts units there
END
}

choose_action() {
    [ "$action" = install ] || fail "give only one of --rollback, --finish and --save-wheels"
    action=${1#--}
}

choose_setup() {
    [ -z "$setup" ] || fail "give only one of --allow-setup and --forbid-setup"
    setup=$1
}

while [ $# -gt 0 ]; do
    case $1 in
        -h | --help) usage; exit ;;
        --rollback | --finish) choose_action "$1"; shift; continue ;;
        --allow-setup) choose_setup allow; shift; continue ;;
        --forbid-setup) choose_setup forbid; shift; continue ;;
        --root | --wheels | --save-wheels) [ -n "${2:-}" ] || fail "$1 needs a value" ;;
        --table | --station)
            [ -n "${2:-}" ] || fail "$1 needs a value"
            [[ $2 =~ ^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$ ]] ||
                fail "$1 takes up to 64 letters, digits, dashes or underscores" ;;
        --sensor)
            [[ ${2:-} =~ ^[a-z0-9][a-z0-9_-]{0,31}$ ]] ||
                fail "$1 takes up to 32 small letters, digits, dashes or underscores" ;;
        *) usage >&2; fail "$1 is not an option" ;;
    esac
    case $1:${2,,} in
        --station:controller | --station:viewer | --station:terminal | --station:keypad | --station:buttons)
            fail "the name $2 is taken; give the station another" ;;
        --station:*) stations+=("$2") ;;
        --sensor:*) sensors+=("$2") ;;
        --table:*) table=$2 ;;
        --root:*) mkdir -p "$2"; root=$(cd "$2" && pwd -P) ;;
        --wheels:*) wheels=$(cd "$2" 2>/dev/null && pwd) || fail "$2 is not a folder" ;;
        --save-wheels:*) choose_action "$1"; wheels_to_save=$2 ;;
    esac
    shift 2
done
if [ "$action" != install ] && { [ -n "$table$wheels$setup${sensors[*]}" ] || [ ${#stations[@]} -gt 1 ]; }; then
    fail "--table, --station, --sensor, --wheels and the set-up flags do not go with --$action"
fi

etc=$root/etc/tablectl opt=$root/opt/tablectl
if [ -n "$root" ]; then systemctl=${SYSTEMCTL:-}; else systemctl=systemctl; fi

# Takes the lock, and ends whatever an earlier run left undone.
begin() {
    install -d "$opt"
    exec 9>"$opt/lock"
    flock --nonblock 9 || fail "another install.sh is at work"
    if [ -L "$opt/fallback" ]; then
        say "An earlier switch was cut short."
        prove
    fi
}

install_or_upgrade() {
    local version
    if [ -n "$table" ] && [ -e "$etc/config.toml" ] && ! grep -qF "table = \"$table\"" "$etc/config.toml"; then
        fail "this table has a name already; to change it, edit $etc/config.toml"
    fi
    [ -n "$root" ] || packages
    choose_source
    begin
    adopt_first_release
    version=versions/$release-$(fingerprint)
    build "$version"
    users_and_folders
    if our_broker; then accounts; else say "The config names its own broker, so Mosquitto is left as it is."; fi
    [ -e "$etc/config.toml" ] || first_config
    switch_to "$version"
    remove_unused_versions
    [ -z "$setup" ] || change_setup_rights "$setup"
    [ -z "$systemctl" ] || say "The table is running. Open http://127.0.0.1:8080/ on this machine."
    say "To give a supervisor a PIN: sudo tablectl supervisor NAME --config /etc/tablectl/config.toml"
}

roll_back() {
    begin
    [ -e "$opt/previous" ] || fail "there is no earlier version to go back to"
    switch_to "$(target_of previous)"
}

[ -n "$root" ] || [ "$action" = save-wheels ] || [ "$(id -u)" = 0 ] || fail "run it with sudo"
case $action in
    install) install_or_upgrade ;;
    rollback) roll_back ;;
    finish) begin ;;
    save-wheels) choose_source; save_wheels "$wheels_to_save"; exit ;;
esac
if [ -L "$opt/current" ]; then say "The table has $(name_of "$(target_of current)")."; fi
