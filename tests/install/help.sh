#!/usr/bin/env bash
# The man page and the completion pass their linters.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
need groff shellcheck

"$build/buygate" help --man >buygate.1
warnings=$(groff -man -Tutf8 -ww -z buygate.1 2>&1)
[ -z "$warnings" ] || fail "$warnings"
"$build/buygate" help --bash-completion | shellcheck -
