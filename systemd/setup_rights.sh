# Part of install.sh. It lets the controller change its own config, or stops it from doing so.

setup_drop_in() { echo "$root/etc/systemd/system/tablectl.service.d/allow-setup.conf"; }

# Takes sed's commands, and first removes the key `setup`. The controller could leave a link in a
# folder that it can write to, so root must not write there.
edit_setup_key() {
    LC_ALL=C as_service_user sed --in-place -e '1s/^\xEF\xBB\xBF//' "$@" \
        -e '0,/^\s*\[/{/^\s*setup\s*=/Id}' "$etc/config.toml"
    sync -f "$etc"
}

# These are the rules, maps and profiles. A file that is private, or that the config names as a
# password, key or certificate, is never among them.
settings_files() {
    local file
    find "$etc" -maxdepth 1 -type f -links 1 -perm -o=r -regex '.*\.\(toml\|txt\|csv\|json\)' |
        while IFS= read -r file; do
            grep -i '^[^#]*_file\s*=' "$etc/config.toml" | grep -qF "${file##*/}" || echo "$file"
        done
}

allow_setup() {
    local file
    install -d -m 755 "$etc/accounts"
    settings_files | while IFS= read -r file; do give tablectl "$file"; done
    give tablectl "$etc/config.toml"
    # In a sticky folder of root's, the controller can replace only the files that are its own.
    chmod 1775 "$etc"
    give_to_group tablectl "$etc"
    public "$here/allow-setup.conf" "$(setup_drop_in)"
    edit_setup_key -e '1i setup = true'
    say "A supervisor may now change the config from the station's set-up page."
}

forbid_setup() {
    [ -e "$(setup_drop_in)" ] || return 0
    edit_setup_key
    chmod a-t,g-w "$etc"
    rm "$(setup_drop_in)"
    say "The config can no longer be changed from the station."
}

# This comes after the switch is proved, since the version before may not know the key.
change_setup_rights() {
    case $1 in
        allow) allow_setup ;;
        forbid) forbid_setup ;;
    esac
    restart || fail "the table did not start again; see journalctl -u tablectl"
}
