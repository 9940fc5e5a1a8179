# Part of install.sh. It sets up a floor's machine, admits tables to it, and joins a table to it.

floor_folder() { echo "$etc/floor"; }
is_a_floor() { [ -e "$(floor_folder)/host" ]; }

install_floor() {
    local version name host
    [ ! -e "$etc/config.toml" ] || fail "this machine is a table; a floor needs one of its own"
    if is_a_floor && [ "${floor:=$(cat "$(floor_folder)/host")}" != "$(cat "$(floor_folder)/host")" ]; then
        fail "this floor has a name already, which every table's bridge and its certificate use"
    fi
    [ -n "$floor" ] || fail "--admit is for a floor's machine; give --floor HOST too"
    [ -z "$archive" ] || check_archive_folder
    [ -n "$root" ] || packages
    choose_source
    begin
    version=versions/$release-$(fingerprint)
    build "$version"
    if [ -n "$wheels" ] || ! pip_in "$opt/$version" install 'psycopg[binary]' 2>/dev/null; then
        say "psycopg was not installed, so this floor's archive cannot fill PostgreSQL."
    fi
    users_and_folders
    install -d -m 755 "$(floor_folder)" "$etc/accounts"
    echo "$floor" | public /dev/stdin "$(floor_folder)/host"
    floor_certificate
    host=('host = "localhost"' 'port = 8883' 'tls = true' 'ca_file = "../floor/floor.pem"')
    [ -s "$etc/accounts/pit.password" ] || random_hex | private tablectl-station "$etc/accounts/pit.password"
    [ -e "$(floor_folder)/pit.toml" ] || client_config pit "$etc/accounts/pit.password" "${host[@]}" |
        public /dev/stdin "$(floor_folder)/pit.toml"
    [ -z "$archive" ] || set_up_archive "${host[@]}"
    for name in "${admitted[@]}"; do admit "$name"; done
    link "$version" "$opt/current"
    link_command
    floor_files
    restart_floor
    remove_unused_versions
}

floor_certificate() {
    local certs=$root/etc/mosquitto/certs name=DNS:$floor
    [ ! -s "$(floor_folder)/floor.pem" ] || return 0
    [[ ! $floor =~ ^[0-9.]+$ ]] || name=IP:$floor
    install -d -m 755 "$certs"
    openssl ecparam -genkey -noout -name prime256v1 | private mosquitto "$certs/floor.key"
    openssl req -x509 -key "$certs/floor.key" -days 7300 -subj "/CN=tablectl floor" \
        -addext "subjectAltName=$name,DNS:localhost" | public /dev/stdin "$certs/floor.pem"
    public "$certs/floor.pem" "$(floor_folder)/floor.pem"
}

# A table's pass holds all that it needs to join: a line of three words, and the certificate.
admit() {
    local pass
    pass=$(floor_folder)/$1.pass
    [ -s "$pass" ] || { echo "$floor $1 $(random_hex)"; cat "$(floor_folder)/floor.pem"; } | private root "$pass"
    say "Take ${pass#"$root"} to $1, and there run: sudo systemd/install.sh --join $1.pass"
}

floor_files() {
    local pass table password system=$opt/current/system mosquitto=$root/etc/mosquitto
    {
        echo "pit:$(cat "$etc/accounts/pit.password")"
        if has_archive; then echo "archive:$(cat "$(archive_password)")"; fi
        for pass in "$(floor_folder)"/*.pass; do
            if [ -e "$pass" ] && read -r _ table password <"$pass"; then echo "$table:$password"; fi
        done
    } | password_file "$mosquitto/floor.passwords"
    cat "$system"/mosquitto/{floor,archive}.acl | private mosquitto "$mosquitto/floor.acl"
    public "$system/mosquitto/floor.conf" "$mosquitto/conf.d/floor.conf"
    # The pit is a station in all but its command.
    sed -e 's|tablectl station --config .*|tablectl pit --config /etc/tablectl/floor/pit.toml|' \
        -e 's/dealer station/pit page/' "$system/tablectl-station.service" |
        public /dev/stdin "$root/etc/systemd/system/tablectl-pit.service"
    systemctl --quiet --root="${root:-/}" enable tablectl-pit.service
    if has_archive; then enable_unit "$system/$archive_unit"; fi
}

restart_floor() {
    [ -n "$systemctl" ] || return 0
    "$systemctl" daemon-reload
    "$systemctl" --quiet enable mosquitto
    "$systemctl" restart mosquitto tablectl-pit || fail "the floor did not start; see journalctl -u mosquitto -u tablectl-pit"
    restart_archive
    say "The floor is running. Its pit page is at http://127.0.0.1:8080/ on this machine."
}

# Sets `floor_host`, `floor_table` and `floor_password`. The file may have been through Windows.
read_pass() {
    local line
    line=$(sed -n '1{s/^\xEF\xBB\xBF//;s/\r//;p}' "$join")
    [[ $line =~ ^([A-Za-z0-9.-]+)\ ([A-Za-z0-9_-]+)\ ([0-9a-f]{32})$ ]] && openssl x509 -in "$join" -noout 2>/dev/null ||
        fail "$join is not a pass from a floor's install.sh --admit"
    floor_host=${BASH_REMATCH[1]} floor_table=${BASH_REMATCH[2]} floor_password=${BASH_REMATCH[3]}
}

join_floor() {
    local mosquitto=$root/etc/mosquitto
    grep -qF "table = \"$floor_table\"" "$etc/config.toml" || fail "$join is for $floor_table, and this table has another name"
    openssl x509 -in "$join" | public /dev/stdin "$mosquitto/ca_certificates/floor.pem"
    install -d -m 755 "$mosquitto/conf.d"
    # The table's name goes in last, so that none of it is taken for a blank.
    sed -e '/^#/d' -e "s/PASSWORD/$floor_password/" -e "s/FLOOR/$floor_host/" -e "/^address/!s/TABLE/$floor_table/" \
        "$here/mosquitto/bridge.conf" | private mosquitto "$mosquitto/conf.d/bridge.conf"
}
