# shellcheck shell=bash
# Takes pairs of PROGRAM:PACKAGE, or /FILE:PACKAGE, and installs Debian's package for each that is missing.
install() {
  local missing=() as_root=(env DEBIAN_FRONTEND=noninteractive) pair
  for pair in "$@"; do
    [ -f "${pair%%:*}" ] || command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
