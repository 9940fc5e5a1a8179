# Part of install.sh. It sets up the archive, at a table or on a floor, and rebuilds a table from one.

archive_unit=tablectl-archive.service
archive_drop_in() { echo "$root/etc/systemd/system/$archive_unit.d/folder.conf"; }
has_archive() { [ -e "$(archive_drop_in)" ]; }

# This comes before anything is changed. The last test needs the archive's user, and so comes later.
check_archive_folder() {
    [[ $archive =~ ^/[[:alnum:]\ /._-]+$ ]] ||
        fail "--archive takes a whole path, of letters, digits, spaces, dots, dashes or underscores"
    [ -d "$root$archive" ] || fail "$archive is not a folder; mount the disk there first"
    if [ -z "$root$floor" ] && [ "$(stat -c %d "$archive")" = "$(stat -c %d /var/lib)" ]; then
        fail "$archive is on the table's own card, and would die with it; mount another disk there"
    fi
}

# Takes the lines of its config that say where the broker is.
set_up_archive() {
    # A folder that holds other things is not ours to give away, and a FAT stick has no owners.
    if [ -e "$root$archive/.lock" ] || [ -z "$(ls -A -I lost+found "$root$archive")" ]; then
        give tablectl-archive "$root$archive" --recursive 2>/dev/null || true
    fi
    if [ -z "$root" ] && ! (cd / && runuser -u tablectl-archive -- test -w "$archive"); then
        fail "the user tablectl-archive cannot write to $archive; give an empty folder, and mount a FAT stick with uid=tablectl-archive"
    fi
    # This has a folder of its own, or an earlier installer would make a station of it.
    install -d -m 755 "$etc/accounts/archive"
    [ -s "$(archive_password)" ] || random_hex | private tablectl-archive "$(archive_password)"
    [ -e "$etc/archive/config.toml" ] || client_config archive "$(archive_password)" "$@" |
        public /dev/stdin "$etc/archive/config.toml"
    public /dev/stdin "$(archive_drop_in)" <<END
[Unit]
RequiresMountsFor="$archive"

[Service]
Environment="FOLDER=$archive"
ReadWritePaths="$archive"
END
}

archive_password() { echo "$etc/accounts/archive/archive.password"; }

# Takes an account's name and its password's file, and then any more lines for [broker].
client_config() {
    printf '%s\n' "version = 2" "" "[broker]" "${@:3}" "username = \"$1\"" "password_file = \"..${2#"$etc"}\""
}

# A table plays on without its archive, so this is no part of proving a version.
restart_archive() {
    if [ -n "$systemctl" ] && has_archive && ! "$systemctl" restart "$archive_unit"; then
        say "The archive did not start; see journalctl -u tablectl-archive" >&2
    fi
}

# Takes the folder of the version that is to do it.
rebuild_from_archive() {
    "$opt/$1/bin/tablectl" journal restore "$restore" --config "$etc/config.toml" \
        --data "$root/var/lib/tablectl" || fail "the table could not be rebuilt from $restore"
    if grep -qx 'setup = true' "$etc/config.toml" 2>/dev/null; then setup=${setup:-allow}; fi
    say "The broker's accounts are new. Give --station, --sensor, --archive and --join again, if the table had them."
}
