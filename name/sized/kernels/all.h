/*
 * Builds one path. The including file defines:
 *
 *   PATH_NAME, PATH_SYMBOL     what the path is called
 *   PATH_TARGET                the function attribute that enables its instructions
 *   path_vector                one or more 64-bit little-endian lanes
 *   path_is_available()
 *   path_load(bytes)           at any alignment
 *   path_load_end(name, at)    optional, with PATH_HAS_LOAD_END: a load that passes the name's end
 *   path_equal_bytes(x, y)     a bit for each byte
 *   path_multiply_halves(x)    each lane's low 32 bits times its high 32 bits
 *   path_swap_halves(x)        of each lane
 *   path_add_lanes(x)
 *   path_lowest_bit(bits)      optional, as a macro: a quicker lowest_bit
 *   path_early_zeros(name)     optional, with PATH_HAS_EARLY_ZEROS: zeros in the first 32 bytes
 *   path_match_tags(tags, tag) a bit for each of 16 bytes
 *   path_transpose(rows)       optional, with PATH_HAS_TRANSPOSE: a square of 32-bit words
 *
 * Whatever differs from path to path starts with path_ or PATH_: the single-file form renames by
 * that prefix.
 */
#define PATH_INLINE PGNAME_INLINE PATH_TARGET
#define PATH_FUNCTION static PATH_TARGET

#include "pgname/inline/kernels/block.h"

#include "pgname/inline/kernels/compare.h"
#include "pgname/inline/kernels/hash_exact.h"
#include "pgname/inline/kernels/hash_fast.h"

#include "sized/kernels/hash_lanes.h"
#include "sized/kernels/map_find.h"

const struct pgname_path PATH_SYMBOL = {
    .name = PATH_NAME,
    .is_available = path_is_available,
    .length = path_length,
    .equal = path_equal,
    .compare = path_compare,
    .hash = path_hash,
    .hash_extended = path_hash_extended,
    .hash_fast = path_hash_fast,
    .hash_batch = path_hash_batch,
    .hash_fast_batch = path_hash_fast_batch,
    .map_find = path_map_find,
    .map_search = path_map_search,
    .map_find_batch = path_map_find_batch,
};
