# Part of install.sh. It makes the users, accounts, units and rules that are outside /opt/tablectl.

# A config that does not use our accounts has its own broker, which may be on Mosquitto's port.
our_broker() { [ ! -e "$etc/config.toml" ] || grep -q '^[^#]*accounts/controller.password' "$etc/config.toml"; }

# Gives a file to a user of the system that is being installed. A scratch root may have no such user.
give() {
    local ids
    ids=$(awk -F: -v user="$1" '$1 == user { print $3 ":" $4 }' "$root/etc/passwd")
    if [ -n "$ids" ] && [ "$(id -u)" = 0 ]; then chown --no-dereference "${@:3}" "$ids" "$2"; fi
}

give_to_group() {
    local id
    id=$(awk -F: -v group="$1" '$1 == group { print $3 }' "$root/etc/group")
    if [ -n "$id" ] && [ "$(id -u)" = 0 ]; then chgrp "$id" "$2"; fi
}

# Puts FILE.new in FILE's place, so that a power cut leaves the old file or the new one.
commit() {
    sync "$1.new"
    mv -fT "$1.new" "$1"
}

# Unlike the shell's `>`, `install` never writes through a link that it finds in the draft's place.
public() {
    install -DT -m 644 "$1" "$2.new"
    commit "$2"
}

# Writes standard input to a file that only its owner can read.
private() {
    install -T -m 600 /dev/stdin "$2.new"
    give "$1" "$2.new"
    commit "$2"
}

random_hex() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

users_and_folders() {
    public "$here/sysusers.conf" "$root/etc/sysusers.d/tablectl.conf"
    systemd-sysusers --root="${root:-/}" "$root/etc/sysusers.d/tablectl.conf" 2>&1 | sed '/^Creating/d'
    # A folder that is there already may have been opened by --allow-setup.
    mkdir -p "$etc"
    install -d -m 700 "$root/var/lib/tablectl"
    give tablectl "$root/var/lib/tablectl"
}

# Each file in accounts/ is one account.
accounts() {
    local name file owner
    install -d -m 755 "$etc/accounts"
    for name in controller viewer "${stations[@]}"; do
        file=$etc/accounts/$name.password
        if [ "$name" = controller ]; then owner=tablectl; else owner=tablectl-station; fi
        [ -s "$file" ] || random_hex | private "$owner" "$file"
    done
    # These have a folder of their own, or an earlier installer would make stations of them.
    for name in "${sensors[@]}"; do
        install -d -m 755 "$etc/accounts/sensors"
        file=$etc/accounts/sensors/$name.password
        [ -s "$file" ] || random_hex | private root "$file"
    done
}

first_supervisors() {
    [ -e "$etc/supervisors.json" ] ||
        echo "{\"version\": 1, \"salt\": \"$(random_hex)\", \"supervisors\": {}}" | private tablectl "$etc/supervisors.json"
}

first_config() { sed "s/table1/$1/" "$here/config.toml" | public /dev/stdin "$etc/config.toml"; }

# Takes lines of NAME:PASSWORD. Mosquitto's own tool wants the file to be root's, and the broker does not.
password_file() {
    private root "$1.new"
    mosquitto_passwd -U "$1.new"
    give mosquitto "$1.new"
    commit "$1"
}

# The broker's files are made anew from the accounts, and from a version's templates.
broker_files() {
    local name file templates=$1 mosquitto=$root/etc/mosquitto
    install -d -m 755 "$mosquitto/conf.d"
    for file in "$etc"/accounts/{.,sensors,archive}/*.password; do
        [ -e "$file" ] || continue
        name=$(basename "$file" .password)
        case $file in "$etc"/accounts/sensors/*) name=sensor.$name ;; esac
        echo "$name:$(tr -d '\r\n' <"$file")"
    done | password_file "$mosquitto/tablectl.passwords"
    {
        cat "$templates/table.acl"
        for file in "$etc"/accounts/*.password; do
            name=$(basename "$file" .password)
            case $name in controller | viewer) continue ;; esac
            sed "s/STATION/$name/" "$templates/station.acl"
            grep '^topic read ' "$templates/table.acl"
        done
        for file in "$etc"/accounts/sensors/*.password; do
            # A version that knows no such sensors has no template, and they can then do nothing.
            [ -e "$file" ] && [ -e "$templates/sensor.acl" ] || continue
            sed "s/SENSOR/$(basename "$file" .password)/" "$templates/sensor.acl"
        done
        if has_archive && [ -e "$templates/archive.acl" ]; then cat "$templates/archive.acl"; fi
    } | private mosquitto "$mosquitto/tablectl.acl"
    public "$templates/table.conf" "$mosquitto/conf.d/tablectl.conf"
}

enable_unit() {
    public "$1" "$root/etc/systemd/system/$(basename "$1")"
    systemctl --quiet --root="${root:-/}" enable "$(basename "$1")"
}

# Each version keeps its own system files, so that going back restores them too.
files_of_current_version() {
    local system=$opt/current/system
    public "$system/udev.rules" "$root/etc/udev/rules.d/70-tablectl.rules"
    enable_unit "$system/tablectl.service"
    enable_unit "$system/tablectl-station.service"
    if has_archive && [ -e "$system/$archive_unit" ]; then enable_unit "$system/$archive_unit"; fi
    if our_broker; then broker_files "$system/mosquitto"; fi
}
