#include "audit/report/folds.h"

struct folds folds_begin(const struct writer *writer, size_t most_of_a_cause)
{
    struct folds folds = {.most_of_a_cause =
                              writer->longest_list == SIZE_MAX ? SIZE_MAX : most_of_a_cause};
    string_pool_init(&folds.causes);
    return folds;
}

void folds_add(struct folds *folds, size_t index, const char *cause)
{
    struct fold fold = {index, .rank = 1};
    if (cause != NULL) {
        const uint32_t key = string_intern(&folds->causes, cause, strlen(cause));
        uint32_t *latest = number_map_at(&folds->latest_of_cause, key);
        if (*latest != 0)
            fold.rank = folds->items[*latest - 1].rank + 1;
        if (fold.rank > folds->most_of_a_cause) {
            folds->items[*latest - 1].rest++;
            return;
        }
        *latest = (uint32_t)folds->count + 1;
    }
    APPEND(folds->items, folds->count, fold);
}

void fold_tell_rest(struct writer *writer, const struct fold *fold)
{
    if (fold->rest > 0)
        document_add(&writer->document, BLOCK_SUBITEM, "... and %s more like it; --all lists them.",
                     grouped_text(fold->rest));
}

void folds_end(struct writer *writer, struct folds *folds, enum block block)
{
    writer_add_remainder(writer, block, folds->count);
    number_map_free(&folds->latest_of_cause);
    string_pool_free(&folds->causes);
    free(folds->items);
}
