#!/bin/sh
# Prints C that holds the given files, as embedded.h declares them.
set -eu

echo '#include "server/web/embedded.h"'
n=0
for file in "$@"; do
    # The last zero is not part of the file. It is there because C has no empty arrays.
    n=$((n + 1))
    echo "static const unsigned char file_${n}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo 'const struct embedded_file embedded_files[] = {'
n=0
for file in "$@"; do
    n=$((n + 1))
    echo "    {\"${file##*/}\", file_$n, sizeof file_$n - 1},"
done
echo '    {NULL, NULL, 0}};'

echo 'const char *const embedded_capitals[] = {'
cat "$@" | LC_ALL=C tr -cs 'A-Z0-9_' '\n' | grep '^[A-Z]..' | sort -u | sed 's/.*/    "&",/'
echo '    NULL};'
