/* Remembers the old value of each field that is changed, so that a rollback can restore it. */
#ifndef CATALOG_SQL_APPLY_JOURNAL_H
#define CATALOG_SQL_APPLY_JOURNAL_H

#include <stdbool.h>
#include <stddef.h>

/* Start from zeros, and free `changes`. A `count` of earlier is a point to roll back to. */
struct journal {
    struct change *changes;
    size_t count, capacity;
    bool is_off; /* so changes are for good */
};

/* Call it before the change. The field is no larger than two pointers. */
void journal_note(struct journal *journal, void *field, size_t size);

void journal_roll_back(struct journal *journal, size_t count);

/* Rolls back, and returns what journal_redo needs to make the same changes again. That frees it. */
struct journal journal_undo(struct journal *journal, size_t count);
void journal_redo(struct journal *journal, struct journal undone);

#endif
