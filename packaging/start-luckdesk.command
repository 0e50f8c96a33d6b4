#!/bin/sh
# Double-click on macOS to run Luckdesk from this checkout.
exec python3 "$(dirname "$0")/../run.py" "$@"
