#!/usr/bin/env bash
# Checks catcache_sim's includes against the graph in includes.txt. A folder that has no line there
# counts as part of the nearest one around it that has.
set -euo pipefail
cd catcache_sim
grep -rnE '^#include "' --include='*.[ch]' . | sed -E 's|^\./||; s|#include "([^"]*)".*|\1|' | awk -F: '
    function folder_of(path) {
        while (sub(/\/[^\/]*$/, "", path))
            if (path in known)
                return path
        return path ~ /\.c$/ ? "." : "no folder"
    }
    function complain(message) {
        print message >"/dev/stderr"
        status = 1
    }
    function check_reach(file, header,    count, headers, i, folder) {
        if ((file, header) in reached)
            return
        reached[file, header]
        for (folder in reachers)
            if (index(header, folder "/") == 1 && file !~ "^(" reachers[folder] ")/")
                complain("catcache_sim/" file " reaches " header "; see .make/includes.txt")
        count = header in includes ? split(includes[header], headers, " ") : 0
        for (i = 1; i <= count; i++)
            check_reach(file, headers[i])
    }
    NR == FNR {
        count = split($0, words, " ")
        if (count == 0 || words[1] ~ /^#/)
            next
        if (words[1] == "only") {
            for (i = 3; i <= count; i++)
                reachers[words[2]] = reachers[words[2]] (i > 3 ? "|" : "") words[i]
            next
        }
        for (i = 2; i <= count; i++) {
            if (!(words[i] in known) && !(words[i] ~ /\.(h|def)$/ && folder_of(words[i]) in known))
                complain("includes.txt: " words[i] " does not stand above " words[1])
            allowed[words[1], words[i]]
        }
        known[words[1]]
        next
    }
    {
        includes[$1] = includes[$1] " " $3
        from = folder_of($1)
        to = folder_of($3)
        if (from == "recorder/module" ? (getline line <$3) < 0 : to == "support") # a header of the server, or one for all
            next
        if (!(from in known) || (from != to && !((from, to) in allowed) && !((from, $3) in allowed)))
            complain("catcache_sim/" $1 ":" $2 ": " from " may not include " $3 "; see .make/includes.txt")
    }
    END {
        for (file in includes)
            check_reach(file, file)
        exit status
    }' ../.make/includes.txt -

# Nor may files include each other in a circle. A source file counts as one with its header.
grep -rE '^#include "' --include='*.[ch]' . | sed -E 's|^\./(.*)\.[ch]:#include "(.*)\.[a-z]*".*|\1 \2|' | tsort >/dev/null
