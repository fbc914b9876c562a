# A plain LRU over a trace's searches and invalidations, at 64. Prints its misses under `limit` bytes.
function chunk(bytes, size) {
    for (size = 8; size < bytes; size *= 2) {}
    return size + 8
}

function drop(key) {
    held -= bytes[key]
    delete last_use[key]
}

function oldest(key, found) {
    for (key in last_use)
        if (found == "" || last_use[key] < last_use[found])
            found = key
    return found
}

BEGIN { FS = "\t" }

$1 == "search" {
    key = $2 FS $6 FS $7 FS $8 FS $9
    if (!(key in last_use)) {
        misses++
        # A header of 104 bytes and two links; then the row, or else a copy of a name among the keys.
        bytes[key] = $3 ~ /negative/ ? chunk(120) + ($2 ~ /NAME/ ? chunk(64) : 0) : chunk(120 + 8 + $5)
        hash[key] = $2 FS $4
        held += bytes[key]
    }
    last_use[key] = NR
    while (held > limit)
        drop(oldest())
}

$1 == "invalidate" {
    for (key in last_use)
        if (hash[key] == $2 FS $4)
            drop(key)
}

END { print misses }
