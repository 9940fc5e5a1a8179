#!/usr/bin/env bash
# Takes Raspberry Pi OS to a running table. Run it again to upgrade: it keeps data, config and passwords.
set -euo pipefail
umask 022
here=$(cd "$(dirname "$0")" && pwd -P)
PATH=$PATH:/usr/sbin:/sbin
python=${PYTHON:-/usr/bin/python3}
action=install root="" table="" wheels="" wheels_to_save="" setup="" stations=(stick) sensors=()
archive="" restore="" join="" floor="" admitted=()
source "$here/build.sh"
source "$here/system_files.sh"
source "$here/switch.sh"
source "$here/setup_rights.sh"
source "$here/archive.sh"
source "$here/floor.sh"

# The terminal may have gone, and that must not stop a switch.
say() { echo "$*" || true; }
fail() { say "install.sh: $*" >&2; exit 2; }
usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--table NAME] [--station NAME]... [--sensor NAME]...
                               [--archive DIR] [--join FILE] [--restore DIR]
                               [--allow-setup | --forbid-setup] [--wheels DIR] [--root DIR]
       sudo systemd/install.sh --floor HOST [--admit TABLE]... [--archive DIR] [--wheels DIR] [--root DIR]
       sudo systemd/install.sh --rollback | --finish [--root DIR]
       systemd/install.sh --save-wheels DIR

  --table NAME       the table's name, at the first install (default: table1)
  --station NAME     also make a broker account for a station of this name
  --sensor NAME      also make the broker account sensor.NAME, for a sensor of your own
  --archive DIR      keep a copy of the record in this folder, on another disk; upgrades keep this
  --restore DIR      on a blank card, rebuild the table from its folder in an archive
  --floor HOST       make this machine a floor's broker and pit, which tables reach under this name
  --admit TABLE      on a floor, make a pass for this table
  --join FILE        on a table, join the floor that made this pass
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
        --root | --wheels | --save-wheels | --archive | --restore | --join) [ -n "${2:-}" ] || fail "$1 needs a value" ;;
        --floor) [[ ${2:-} =~ ^[A-Za-z0-9][A-Za-z0-9.-]{0,252}$ ]] || fail "$1 takes a host's name or IPv4 address" ;;
        --table | --station | --admit)
            [ -n "${2:-}" ] || fail "$1 needs a value"
            [[ $2 =~ ^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$ ]] ||
                fail "$1 takes up to 64 letters, digits, dashes or underscores" ;;
        --sensor)
            [[ ${2:-} =~ ^[a-z0-9][a-z0-9_-]{0,31}$ ]] ||
                fail "$1 takes up to 32 small letters, digits, dashes or underscores" ;;
        *) usage >&2; fail "$1 is not an option" ;;
    esac
    case $1:${2,,} in
        --station:controller | --station:viewer | --station:terminal | --station:keypad | --station:buttons | --station:archive)
            fail "the name $2 is taken; give the station another" ;;
        --admit:pit | --admit:archive) fail "the name $2 is taken; give the table another" ;;
        --admit:*) admitted+=("$2") ;;
        --floor:*) floor=$2 ;;
        --archive:*) archive=${2%/} ;;
        --restore:*) restore=$(cd "$2" 2>/dev/null && pwd) || fail "$2 is not a folder" ;;
        --join:*) [ -f "$2" ] || fail "$2 is not a file"; join=$2 ;;
        --station:*) stations+=("$2") ;;
        --sensor:*) sensors+=("$2") ;;
        --table:*) table=$2 ;;
        --root:*) mkdir -p "$2"; root=$(cd "$2" && pwd -P) ;;
        --wheels:*) wheels=$(cd "$2" 2>/dev/null && pwd) || fail "$2 is not a folder" ;;
        --save-wheels:*) choose_action "$1"; wheels_to_save=$2 ;;
    esac
    shift 2
done
etc=$root/etc/tablectl opt=$root/opt/tablectl
for_a_table=$table$setup$restore$join${sensors[*]}${stations[*]:1}
if [ "$action" != install ] && [ -n "$for_a_table$wheels$archive$floor${admitted[*]}" ]; then
    fail "the other flags, but for --root, do not go with --$action"
fi
if [ "$action" = install ] && { [ -n "$floor${admitted[*]}" ] || is_a_floor; }; then
    [ -z "$for_a_table" ] || fail "a floor takes only --floor, --admit, --archive, --wheels and --root"
    action=floor
fi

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
    if [ -n "$restore" ] && [ -e "$etc/config.toml" ]; then
        fail "--restore is for a blank card; at a table that is installed, use tablectl journal restore"
    fi
    if [ -n "$archive$join" ] && ! our_broker; then
        fail "--archive and --join need the broker that this installer sets up"
    fi
    [ -z "$archive" ] || check_archive_folder
    [ -z "$join" ] || read_pass
    [ -n "$root" ] || packages
    choose_source
    begin
    adopt_first_release
    version=versions/$release-$(fingerprint)
    build "$version"
    users_and_folders
    if our_broker; then accounts; else say "The config names its own broker, so Mosquitto is left as it is."; fi
    [ -z "$restore" ] || rebuild_from_archive "$version"
    if [ -n "$restore" ] || [ ! -e "$etc/config.toml" ]; then first_supervisors; fi
    [ -e "$etc/config.toml" ] || first_config "${table:-${floor_table:-table1}}"
    [ -z "$archive" ] || set_up_archive 'host = "127.0.0.1"'
    [ -z "$join" ] || join_floor
    switch_to "$version"
    restart_archive
    remove_unused_versions
    [ -z "$setup" ] || change_setup_rights "$setup"
    [ -z "$systemctl" ] || say "The table is running. Open http://127.0.0.1:8080/ on this machine."
    say "To give a supervisor a PIN: sudo tablectl supervisor NAME --config /etc/tablectl/config.toml"
}

roll_back() {
    begin
    [ -e "$opt/previous" ] || fail "there is no earlier version to go back to"
    switch_to "$(target_of previous)"
    restart_archive
}

[ -n "$root" ] || [ "$action" = save-wheels ] || [ "$(id -u)" = 0 ] || fail "run it with sudo"
case $action in
    install) install_or_upgrade ;;
    floor) install_floor; exit ;;
    rollback) roll_back ;;
    finish) begin ;;
    save-wheels) choose_source; save_wheels "$wheels_to_save"; exit ;;
esac
if [ -L "$opt/current" ]; then say "The table has $(name_of "$(target_of current)")."; fi
