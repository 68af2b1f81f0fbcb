#!/bin/sh
# Installs a browser with the system's package manager, unless one here already has WebMCP.
set -eu

program=${1:?usage: ensure-browser.sh PATH-TO-WEBMCPTEST}

has() { command -v "$1" >/dev/null 2>&1; }
fail() {
  printf '%s\n' "$@" >&2
  exit 3
}

status=0
diagnosis=$("$program" doctor --browser-only 2>&1) || status=$?
[ "$status" != 0 ] || exit 0
printf '%s\n' "$diagnosis" >&2
[ "$status" = 3 ] || exit "$status"

needs_root=yes
if has apt-get; then
  apt='DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends'
  install="apt-get update; $apt chromium-headless-shell || $apt chromium"
elif has dnf; then
  install='dnf install -y chromium'
elif has pacman; then
  install='pacman -S --needed --noconfirm chromium'
elif has apk; then
  install='apk add --upgrade chromium'
elif has zypper; then
  install='zypper --non-interactive install chromium'
elif has brew; then
  install='brew install --cask google-chrome' needs_root=no
elif has winget; then
  install='winget install --exact --id Google.Chrome --accept-source-agreements --accept-package-agreements' needs_root=no
else
  fail 'No browser here has WebMCP, and no known package manager is on PATH.' \
    'Install a current Chrome, Chromium or Edge, then run make again.'
fi

if [ "$needs_root" = no ] || [ "$(id -u)" = 0 ]; then
  set -- sh -c "$install"
elif has sudo && sudo -n true 2>/dev/null; then
  set -- sudo -n sh -c "$install"
else
  if has sudo; then as_root='sudo sh -c'; else as_root='su -c'; fi
  fail 'No browser here has WebMCP, and installing one needs root. Run this, then make again:' \
    "  $as_root '$install'"
fi

printf 'No browser here has WebMCP. Installing one with:\n  %s\n' "$install"
"$@" || fail 'The installation failed. Install a current Chrome, Chromium or Edge, then run make again.'
"$program" doctor --browser-only ||
  fail 'The browser from the package manager is not usable either. Install a current Chrome, then run make again.'
