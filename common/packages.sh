#!/bin/sh
# Finds the system packages that are missing, for the Makefile.
#   packages.sh check|install JOB...
#   packages.sh flags ARGUMENTS...
# `check` only prints the command. `install` runs it on Debian and Ubuntu, and prints it elsewhere.
# `flags` is pkg-config, told where this system keeps the libraries.
set -eu

# One row for each thing that is needed: for which job, how to look for it, and its package under
# each manager. A dash means that the system comes with it, or has no such package. A library's
# name may be followed by a colon and the oldest version that will do.
table() {
    cat <<'END'
build    compiler cc            gcc             -         -           gcc                gcc            gcc
build    header   stdio.h       libc6-dev       -         -           glibc-devel        glibc          musl-dev
build    program  pkg-config    pkg-config      pkgconf   pkgconf     pkgconf-pkg-config pkgconf        pkgconf
build    library  libevent_core libevent-dev    libevent  libevent    libevent-devel     libevent       libevent-dev
build    library  libcjson      libcjson-dev    cjson     libcjson    cjson-devel        cjson          cjson-dev
build    library  sqlite3       libsqlite3-dev  sqlite    sqlite3     sqlite-devel       sqlite         sqlite-dev
build    library  libsodium     libsodium-dev   libsodium libsodium   libsodium-devel    libsodium      libsodium-dev
build    library  libutf8proc   libutf8proc-dev utf8proc  utf8proc    utf8proc-devel     libutf8proc    utf8proc-dev
build    library  libqrencode   libqrencode-dev qrencode  libqrencode qrencode-devel     qrencode       libqrencode-dev
build    library  ncursesw:6.1  libncurses-dev  ncurses   ncurses     ncurses-devel      ncurses        ncurses-dev
test     library  cmocka        libcmocka-dev   cmocka    cmocka      libcmocka-devel    cmocka         cmocka-dev
test     program  nc            netcat-openbsd  -         -           netcat             openbsd-netcat netcat-openbsd
test     program  curl          curl            -         curl        curl               curl           curl
test     program  tmux          tmux            tmux      tmux        tmux               tmux           tmux
test     program  sqlite3       sqlite3         sqlite    sqlite3     sqlite             sqlite         sqlite
test     program  python3       python3         python    python3     python3            python         python3
test     program  ip            iproute2        -         -           iproute            iproute2       iproute2
bench    library  cmocka        libcmocka-dev   cmocka    cmocka      libcmocka-devel    cmocka         cmocka-dev
bench    program  valgrind      valgrind        -         valgrind    valgrind           valgrind       valgrind
bench    program  strace        strace          -         -           strace             strace         strace
release  program  clang         clang           -         -           clang              clang          clang
release  program  git           git             git       git         git                git            git
release  program  man           man-db          -         -           man-db             man-db         mandoc
release  program  systemd-analyze systemd       -         -           systemd            systemd        -
node     program  node          nodejs          node      node        nodejs             nodejs         nodejs
node     program  npm           npm             node      npm         npm                npm            npm
browser  program  zbarimg       zbar-tools      zbar      zbar        zbar               zbar           zbar
browser  program  Xvfb          xvfb            -         -           xorg-x11-server-Xvfb xorg-server-xvfb xvfb
browser  program  WebKitWebDriver webkit2gtk-driver -     -           -                  -              -
chromium program  chromium-headless-shell chromium-headless-shell - - - - -
END
}
# The managers, in the order of the table's columns.
managers='apt-get brew pkg dnf pacman apk'

has() { command -v "$1" >/dev/null; }

# Homebrew keeps these two out of pkg-config's sight, because macOS has older ones of its own.
if has brew; then
    kegs=$(brew --prefix)/opt
    PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$kegs/ncurses/lib/pkgconfig
    export PKG_CONFIG_PATH="$PKG_CONFIG_PATH:$kegs/sqlite/lib/pkgconfig"
fi
action=$1
shift
[ "$action" != flags ] || exec pkg-config "$@"
jobs=" $* "

is_present() {
    compiler=${CC:-cc}
    case $1 in
    compiler) has "${compiler%% *}" ;;
    header) echo "#include <$2>" | $compiler -E - >/dev/null 2>&1 ;;
    program) has "$2" ;;
    library)
        case $2 in
        *:*) pkg-config --atleast-version="${2#*:}" "${2%:*}" 2>/dev/null ;;
        *) pkg-config --exists "$2" 2>/dev/null ;;
        esac
        ;;
    esac
}

# Prints, each after a space, the missing packages by their names in the given column.
missing_in_column() {
    listed=' '
    table | while read -r needed_for kind name packages; do
        case $jobs in *" $needed_for "*) ;; *) continue ;; esac
        ! is_present "$kind" "$name" || continue
        package=$(echo "$packages" | awk -v column="$1" '{ print $column }')
        case "$listed- " in *" $package "*) continue ;; esac
        listed="$listed$package "
        printf ' %s' "$package"
    done
}

manager=
column=1
for candidate in $managers; do
    if has "$candidate"; then
        manager=$candidate
        break
    fi
    column=$((column + 1))
done
[ -n "$manager" ] || column=1
missing=$(missing_in_column "$column")
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" -eq 0 ] || sudo='sudo '
case $manager in
brew) command='brew install' ;;
pacman) command="${sudo}pacman -S --needed" ;;
apk) command="${sudo}apk add" ;;
apt-get | pkg | dnf) command="$sudo$manager install" ;;
*)
    echo "Install these with your system's package manager (the names are Debian's):$missing" >&2
    [ "$(uname -s)" != Darwin ] || echo "On macOS, install Homebrew and try again." >&2
    exit 1
    ;;
esac
if [ "$manager" != apt-get ] || [ "$action" = check ] || { [ -n "$sudo" ] && ! has sudo; }; then
    as_root=' as root'
    [ "$manager" != brew ] || as_root=
    echo "Some packages are missing. Install them$as_root with:" >&2
    echo "  $command$missing" >&2
    exit 1
fi
echo "Installing the packages that are missing: $command$missing"
# One broken source of packages fails the update, yet the install may still work.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
