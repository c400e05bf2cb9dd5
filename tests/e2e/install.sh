#!/bin/sh
# Installs from the tarball and from a clone, removes the sources, and plays as an ordinary user.
# Run by `make install-test`, which names the tarball.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
as_user=
[ "$(id -u)" -ne 0 ] || as_user='setpriv --reuid=65534 --regid=65534 --clear-groups'

# Each installed example plays a game on the installed server, which stops when they are done.
check_examples() {
    cc "$1/bot.c" -o "$work/home/bot" -lcjson
    cc "$1/client.c" -o "$work/home/client" -lcjson
    mkfifo "$work/home/alive"
    "$work/prefix/bin/inarow-server" --bind 127.0.0.1 --port 0 --web-port 0 --db none \
        --log-level error --stop-at-eof <"$work/home/alive" | {
        exec 3>"$work/home/alive"
        read -r listening
        examples=$1
        printf '1\n2 2\n' | $as_user "$work/home/client" 127.0.0.1 "${listening##*:}" | grep '| \* |'
        set -- --port "${listening##*:}" --games 1
        $as_user "$work/home/bot" "$@" | grep 'out of 1$'
        # The caller's own Python may be where that user cannot read it.
        PATH=/usr/local/bin:/usr/bin:/bin
        $as_user "$examples/bot.py" "$@" | grep 'out of 1$'
        $as_user "$examples/gomocup.py" "$@" --turn-ms 20 \
            -- "$work/prefix/bin/pbrain-inarow" | grep ': won (line)'
        exec 3>&-
        cat >/dev/null
    }
}

# Every file that an installed page links to is installed beside it.
check_links() {
    links=$(grep -ohE '\]\([^#):]+[#)]' "$1"/*.md)
    for link in $(echo "$links" | tr -d ']()#'); do
        ls "$1/$link" >/dev/null
    done
}

check() {
    make -s -C "$work/source" -j"$(nproc)" install PREFIX="$work/prefix"
    make -s -C "$work/source" install DESTDIR="$work/staged"
    test -x "$work/staged/usr/local/bin/inarow"
    make -s -C "$work/source" uninstall DESTDIR="$work/staged"
    test -z "$(find "$work/staged" -type f)"
    rm -rf "$work/source"

    mkdir -m 777 "$work/home"
    # Port 1 has no server, so the client must find and start the one that was installed.
    printf 'play 25 3 seed 1\n1 1\n1 2\n1 3\n' |
        $as_user env -i HOME="$work/home" INAROW_PORT=1 "$work/prefix/bin/inarow" | grep 'You win'
    check_links "$work/prefix/share/doc/inarow"
    check_examples "$work/prefix/share/doc/inarow"
    MANPATH="$work/prefix/share/man" systemd-analyze verify "$work/prefix/lib/systemd/system/inarow.service"
    rm -rf "$work/prefix" "$work/home"
}

mkdir "$work/source"
tar -xzf "$1" -C "$work/source" --strip-components=1
check
git clone -q "file://$PWD" "$work/source"
check
echo "It installs and plays, from the tarball and from a clone."
