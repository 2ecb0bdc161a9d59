#!/bin/sh
# A double click in the Finder starts the table.
exec "$(dirname "$0")/run" start "$@"
