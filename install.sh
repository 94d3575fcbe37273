#!/bin/sh
# Installs the jevet binary for this machine, after checking it against the release's checksums.
#   JEVET_VERSION      the version to install (default: the latest)
#   JEVET_INSTALL_DIR  where it goes (default: ~/.local/bin)
#   JEVET_RELEASES     the address of a mirror of the releases
set -eu

fail() {
  printf 'jevet: %s\n' "$*" >&2
  exit 1
}

platform() {
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=darwin ;;
    MINGW* | MSYS* | CYGWIN*) os=windows ;;
    *) fail "there is no binary for $(uname -s); only for Linux, macOS and Windows" ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) arch=amd64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) fail "there is no binary for $(uname -m); only for amd64 and arm64" ;;
  esac
  echo "${os}_$arch"
}

download() {
  curl --fail --silent --show-error --location --proto-redir =https --output "$scratch/$2" "$1/$2" ||
    fail "cannot download $2; check the network and JEVET_VERSION"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# Everything is in a function, so that a download of this script that is cut short runs nothing.
main() {
  releases=${JEVET_RELEASES:-https://github.com/jevet/jevet/releases}
  folder=${JEVET_INSTALL_DIR:-$HOME/.local/bin}
  target=$(platform)
  case ${JEVET_VERSION:-latest} in
    latest) release=$releases/latest/download ;;
    *) release=$releases/download/v${JEVET_VERSION#v} ;;
  esac
  command -v curl >/dev/null || fail "curl is needed: install it, and run this again"

  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  download "$release" checksums.txt
  line=$(grep -E -m 1 "^[0-9a-f]{64}  jevet_[0-9A-Za-z.-]+_$target\.(tar\.gz|zip)\$" "$scratch/checksums.txt") ||
    fail "this release has no archive for $target"
  archive=${line##* }
  download "$release" "$archive"
  [ "$(sha256 <"$scratch/$archive")" = "${line%% *}" ] ||
    fail "$archive does not match its checksum, so nothing was installed; try again"

  case $archive in
    *.zip) binary=jevet.exe && unzip -q "$scratch/$archive" "$binary" -d "$scratch" ;;
    *) binary=jevet && tar -xzf "$scratch/$archive" -C "$scratch" "$binary" ;;
  esac
  chmod 755 "$scratch/$binary"

  # The old jevet stays until the new one is whole and has run. The temporary folder may not allow running it.
  draft=$folder/.new-$binary
  trap 'rm -rf "$scratch" "$draft" 2>/dev/null' EXIT
  { mkdir -p "$folder" && cp "$scratch/$binary" "$draft"; } ||
    fail "cannot write to $folder; name another folder in JEVET_INSTALL_DIR"
  version=$("$draft" --version) || fail "the binary does not run here (on Linux it needs glibc); nothing was installed"
  mv -f "$draft" "$folder/$binary"

  printf 'Installed %s in %s\n' "$version" "$folder"
  case :$PATH: in
    *:"$folder":*) ;;
    *) echo "Add that folder to your PATH." ;;
  esac
}

main
