# Part of install.sh. It checks a version, switches to it, and goes back if it does not come up.
#
# Each version is a folder in /opt/tablectl/versions. These links beside it are the only state, and
# each changes in one step, so the table can start whenever the power goes:
#
#   current    the version that runs; bin/tablectl leads through it
#   previous   the one that --rollback returns to
#   fallback   the one that ran before a switch, until that switch is proved or undone
#   installer  the installer that finishes such a switch after a power cut

units=(tablectl tablectl-station)
trial_s=${TRIAL_S:-20} # This outlasts the units' watchdog.

target_of() { readlink "$opt/$1" || true; }
name_of() { echo "tablectl $(basename "$1")"; }

link() {
    ln -sfn "$1" "$2.new"
    mv -fT "$2.new" "$2"
    sync "$(dirname "$2")"
}

link_command() {
    install -d "$opt/bin" "$root/usr/local/bin"
    link ../current/bin/tablectl "$opt/bin/tablectl"
    link /opt/tablectl/bin/tablectl "$root/usr/local/bin/tablectl"
}

# Version 0.1.0 made /opt/tablectl itself its environment. That cannot be moved, so it stays there.
adopt_first_release() {
    local folder=$opt/versions/0.1.0 file
    if [ ! -f "$opt/bin/tablectl" ] || [ -L "$opt/bin/tablectl" ]; then return 0; fi
    rm -rf "$folder"
    install -D "$opt/bin/tablectl" "$folder/bin/tablectl"
    cp -r "$here" "$folder/system"
    for file in systemd/system/tablectl.service:tablectl.service \
        systemd/system/tablectl-station.service:tablectl-station.service \
        udev/rules.d/70-tablectl.rules:udev.rules \
        mosquitto/conf.d/tablectl.conf:mosquitto/table.conf; do
        [ ! -e "$root/etc/${file%:*}" ] || cp "$root/etc/${file%:*}" "$folder/system/${file#*:}"
    done
    sync -f "$folder"
    link versions/0.1.0 "$opt/current"
    link_command
}

# A reader makes files beside the journal, and the service could not open those if root made them.
as_service_user() {
    if [ -n "$root" ]; then "$@"; else (cd / && runuser -u tablectl -- "$@"); fi
}

# The table plays on meanwhile. The journal is only read.
passes_checks() {
    local program=$opt/$1/bin/tablectl data
    "$program" config "$etc/config.toml" || return
    data=$("$program" config --json "$etc/config.toml" |
        "$python" -I -c 'import json, sys; print(json.load(sys.stdin)["data"] or "")') || return
    [[ $data = "$root"/* ]] || data=$root$data
    [ ! -s "$data/journal.sqlite" ] || as_service_user "$program" journal verify --data "$data" || return
    # This loads OpenCV and the recogniser, which a table would come up without.
    "$program" read --help >/dev/null
}

restart() {
    [ -n "$systemctl" ] || return 0
    if [ -z "$root" ] && udevadm control --reload 2>/dev/null; then # A container has no udev.
        udevadm trigger --subsystem-match={tty,gpio,spidev,dma_heap}
    fi
    "$systemctl" daemon-reload || return
    if our_broker; then
        "$systemctl" --quiet enable mosquitto || return
        "$systemctl" restart mosquitto || return
    fi
    # This returns once both have told systemd that they are ready.
    "$systemctl" restart "${units[@]}"
}

process_ids() { "$systemctl" show --property=MainPID --value "${units[@]}"; }

# systemd starts a crashed unit again, so one that is active may still have failed meanwhile.
stays_up() {
    local unit started
    [ -n "$systemctl" ] || return 0
    started=$(process_ids)
    say "It has started, and is being watched for $trial_s seconds."
    sleep "$trial_s"
    for unit in "${units[@]}"; do
        "$systemctl" --quiet is-active "$unit" || return
    done
    [ "$(process_ids)" = "$started" ]
}

switch_to() {
    local current
    current=$(target_of current)
    passes_checks "$1" || fail "$(name_of "$1") did not pass its checks, so the table is as it was"
    # From here on, a dropped terminal or a Ctrl-C must not leave the table on trial.
    trap '' HUP INT PIPE
    if [ -e "$opt/$1/built" ]; then link "$1/system" "$opt/installer"; fi
    enable_unit "$opt/installer/tablectl-upgrade.service"
    sync -f "$root/etc"
    if [ -n "$current" ] && [ "$current" != "$1" ]; then link "$current" "$opt/fallback"; fi
    link "$1" "$opt/current"
    link_command
    prove
    [ "$(target_of current)" = "$1" ] || exit 1
}

# Starts the current version, and keeps it or goes back. It can be run again after any interruption.
prove() {
    local current fallback
    current=$(target_of current)
    fallback=$(target_of fallback)
    if [ "$current" != "$fallback" ]; then
        files_of_current_version
        if restart && stays_up; then
            [ -z "$fallback" ] || mv -fT "$opt/fallback" "$opt/previous"
            sync "$opt"
            return
        fi
        say "$(name_of "$current") did not come up; see journalctl -u tablectl -u tablectl-station" >&2
        [ -n "$fallback" ] || exit 1
        link "$fallback" "$opt/current"
    fi
    # The journal is never put back, since the version on trial may have recorded a roll.
    files_of_current_version
    if restart; then
        say "The table is back on $(name_of "$fallback")." >&2
    else
        say "The table is back on $(name_of "$fallback"), but that does not start either." >&2
    fi
    rm "$opt/fallback"
}

remove_unused_versions() {
    local folder
    for folder in "$opt"/versions/*; do
        case ${folder#"$opt"/} in
            "$(target_of current)" | "$(target_of previous)" | "$(dirname "$(target_of installer)")") continue ;;
            versions/0.1.0)
                rm -rf "${opt:?}"/{include,lib,lib64,share,pyvenv.cfg}
                find "$opt/bin" -mindepth 1 -not -name tablectl -delete ;;
        esac
        rm -f "$folder/built"
        rm -rf "$folder"
    done
}
