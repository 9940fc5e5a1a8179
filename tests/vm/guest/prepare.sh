#!/bin/bash
# Runs once inside a new Debian, and makes it the tests' guest. It installs nothing of tablectl.
set -euo pipefail
cd "$(dirname "$0")"
kernel=$(ls /lib/modules)

build_the_header() {
    echo 'obj-m := pi_header.o' >Kbuild
    make -s -C "/lib/modules/$kernel/build" M="$PWD" modules
    strip --strip-debug pi_header.ko
    install -D pi_header.ko "/lib/modules/$kernel/extra/pi_header.ko"
    depmod "$kernel"
    echo pi_header >/etc/modules-load.d/pi_header.conf
}

# The names start with a number, since each module must be loaded after those that it needs.
pack_the_first_stage() {
    local count=10 module
    mkdir -p stage/{bin,dev,modules,root}
    install /bin/busybox stage/bin
    install init stage
    modprobe -S "$kernel" --show-depends -a virtio_pci virtio_blk virtio_console virtio_net ext4 |
        awk '$1 == "insmod" && !/crc32c-intel/ && !seen[$2]++ { print $2 }' |
        while read -r module; do
            cp "$module" "stage/modules/$((count++))-$(basename "$module")"
        done
    (cd stage && find . | busybox cpio -o -H newc) >/boot/first-stage
    cp "/boot/vmlinuz-$kernel" /boot/kernel
}

# Each of these costs seconds of every boot, and a table needs none of them.
leave_out_what_is_slow() {
    systemctl --quiet mask getty.target serial-getty@.service getty-static.service \
        timers.target e2scrub_reap.service systemd-logind.service systemd-update-utmp.service \
        systemd-update-utmp-runlevel.service systemd-binfmt.service systemd-pstore.service \
        systemd-random-seed.service systemd-user-sessions.service dev-hugepages.mount \
        dev-mqueue.mount sys-kernel-tracing.mount sys-kernel-config.mount \
        sys-fs-fuse-connections.mount proc-sys-fs-binfmt_misc.automount \
        modprobe@{drm,fuse,configfs,efi_pstore,loop,dm_mod}.service
    rm -rf /lib/systemd/system-generators/* /var/log/journal
    rm -rf "/lib/modules/$kernel"/kernel/{arch,drivers/{acpi,ata,block/floppy.ko,edac,gpu}}
    rm -rf "/lib/modules/$kernel"/kernel/drivers/{i2c/busses,input/misc,input/mouse,net/*/}
    depmod "$kernel"
}

build_the_header
pack_the_first_stage
leave_out_what_is_slow
install test-shell /usr/local/bin
install -m 644 test-shell.service /etc/systemd/system
systemctl --quiet enable test-shell.service
echo table >/etc/hostname
echo '127.0.0.1 localhost table' >/etc/hosts
systemd-machine-id-setup
rm -rf /usr/src/linux-* /usr/lib/gcc /usr/share/{doc,locale,man}

# Raspberry Pi OS has lgpio as a package, and Debian does not.
python3 -m zipfile --extract lgpio-*.whl /usr/local/lib/python3.11/dist-packages
python3 -m compileall -q /usr/local/lib/python3.11/dist-packages
