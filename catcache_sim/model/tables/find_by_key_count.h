/*
 * A search as SearchCatCache1 to SearchCatCache4 have it: one copy of the search for each number
 * of keys, with the loops over them unrolled. The includer defines, to be inlined:
 *
 *   table_entry *find_with_key_count(table, key, count, hash_if_absent)
 *
 * A server's caller names the copy that it wants. Here a branch chooses, and is as easy to predict.
 */
TABLE_INLINE table_entry *find_by_key_count(struct table *table, const table_key *key,
                                            uint32_t *hash_if_absent)
{
    const uint32_t count = table_key_count(table->context);
    if (count == 1)
        return find_with_key_count(table, key, 1, hash_if_absent);
    if (count == 2)
        return find_with_key_count(table, key, 2, hash_if_absent);
    if (count == 3)
        return find_with_key_count(table, key, 3, hash_if_absent);
    return find_with_key_count(table, key, 4, hash_if_absent);
}
