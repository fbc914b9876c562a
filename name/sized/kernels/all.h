/*
 * Builds one path. Beside what pgname/inline/kernels/all.h needs, the including file defines:
 *
 *   PGN_PATH_NAME, PGN_PATH_SYMBOL  what the path is called
 *   PGN_PATH_CALLS                  its table of calls; with PGN_PATH_BATCHES_ONLY, another path's
 *   pgn_path_is_available()
 *   pgn_path_match_tags(tags, tag)  a bit for each of 16 bytes; not with PGN_PATH_BATCHES_ONLY
 *   pgn_path_transpose(rows)        optional, with PGN_PATH_HAS_TRANSPOSE: a square of 32-bit words
 */
#define PGN_PATH_FUNCTION __attribute__((unused)) static PGN_PATH_TARGET

#include "pgname/inline/kernels/all.h"

#include "sized/kernels/hash_lanes.h"

#ifndef PGN_PATH_BATCHES_ONLY
#include "sized/kernels/map_find.h"

#include "sized/kernels/map_batch.h"
#include "sized/kernels/map_delete.h"

PGNAME_HIDDEN const struct pgn_calls PGN_PATH_CALLS = {
    .length = pgn_path_length,
    .equal = pgn_path_equal,
    .compare = pgn_path_compare,
    .hash = pgn_path_hash,
    .hash_extended = pgn_path_hash_extended,
    .hash_fast = pgn_path_hash_fast,
    .hash_cstring = pgn_path_hash_cstring,
    .hash_fast_cstring = pgn_path_hash_fast_cstring,
    .equal_cstring = pgn_path_equal_cstring,
    .map_find = pgn_path_map_find,
    .map_find_cstring = pgn_path_map_find_cstring,
    .map_search = pgn_path_map_search,
    .map_delete = pgn_path_map_delete,
    .map_find_batch = pgn_path_map_find_batch,
};
#endif

const struct pgname_path PGN_PATH_SYMBOL = {
    .name = PGN_PATH_NAME,
    .is_available = pgn_path_is_available,
    .calls = &PGN_PATH_CALLS,
    .hash_batch = pgn_path_hash_batch,
    .hash_fast_batch = pgn_path_hash_fast_batch,
};
