# Sourced by the checks in this folder. Gives them $work, a folder that is removed at the end, and
# $image, a minimal Debian in buildah's store there.

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
image=debian:bookworm-slim
builder() { buildah --root "$work/store" --runroot "$work/run" --storage-driver vfs "$@"; }

mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
debootstrap --variant=minbase bookworm "$work/base" "$mirror" >"$work/debootstrap.log" ||
    { tail "$work/debootstrap.log"; exit 1; }
rm -f "$work"/base/var/cache/apt/archives/*.deb
# However this machine reaches its packages, the image must too.
apt-config dump | grep -i '^Acquire::.*proxy' >"$work/base/etc/apt/apt.conf.d/proxy" || true
if [ "${mirror%%:*}" = https ]; then
    cp /etc/ssl/certs/ca-certificates.crt "$work/base/etc/ssl/certs/"
fi
container=$(builder from scratch)
builder add --quiet "$container" "$work/base" /
builder config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
builder commit --quiet --rm "$container" "$image" >/dev/null
