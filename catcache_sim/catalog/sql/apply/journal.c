#include "catalog/sql/apply/journal.h"

#include "support/fail.h"

#include <stdlib.h>
#include <string.h>

struct change {
    void *field;
    size_t size;
    char value[2 * sizeof(void *)];
};

void journal_note(struct journal *journal, void *field, size_t size)
{
    if (journal->is_off)
        return;
    if (journal->count == journal->capacity)
        journal->changes = grow_array(journal->changes, &journal->capacity, journal->count + 1,
                                      sizeof *journal->changes);
    struct change *change = &journal->changes[journal->count++];
    change->field = field;
    change->size = size;
    memcpy(change->value, field, size);
}

void journal_roll_back(struct journal *journal, size_t count)
{
    while (journal->count > count) {
        const struct change *change = &journal->changes[--journal->count];
        memcpy(change->field, change->value, change->size);
    }
}

struct journal journal_undo(struct journal *journal, size_t count)
{
    struct journal undone = {0};
    for (size_t i = count; i < journal->count; i++)
        journal_note(&undone, journal->changes[i].field, journal->changes[i].size);
    journal_roll_back(journal, count);
    return undone;
}

void journal_redo(struct journal *journal, struct journal undone)
{
    for (size_t i = 0; i < undone.count; i++) {
        const struct change *change = &undone.changes[i];
        journal_note(journal, change->field, change->size);
        memcpy(change->field, change->value, change->size);
    }
    free(undone.changes);
}
