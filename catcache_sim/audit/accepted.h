/*
 * Accepted findings. Each is that finding, between those names, at that size.
 *
 * A file has a row for each object, with a mark for each of its findings: cut@64, refused@64,
 * headroom@64, collision@64 or duplicate@any. A conflict in SQL is between just two names, so its
 * mark ends in a hash of them, as in collision@64#1a2b3c4d. If it is only possible, the mark is
 * possible@64#1a2b3c4d, which excuses no sure one. Rows from before 1.3 have one bare word.
 */
#ifndef AUDIT_ACCEPTED_H
#define AUDIT_ACCEPTED_H

#include "catalog/conflicts.h"
#include "catalog/load/load.h"
#include "catalog/sql/parse/history.h"

enum {
    ANY_SIZE = 0,
    MARK_SIZE = 32
};

/* These write a mark, and return it. A conflict at ANY_SIZE is a duplicate. */
const char *mark_of_name(char mark[MARK_SIZE], const char *finding, uint32_t namedatalen);
const char *mark_of_conflict(char mark[MARK_SIZE], const struct dataset *catalog,
                             const struct conflicts *conflicts, size_t index, uint32_t namedatalen);

/* What a row calls a statement that was not understood. It stays the same when lines move. */
const char *name_of_unread(const struct remark *unread);

struct accepted;

/* It lasts until exit. `history` is that of the audit, or NULL. */
struct accepted *accepted_load(const char *path, struct input_settings files,
                               const struct history *history);

/* Whether it is accepted that the object's name is cut, refused or short of room at that size. */
bool accepted_has_name(const struct accepted *accepted, const struct dataset *catalog, uint32_t id,
                       uint32_t namedatalen);

/*
 * Whether the object is accepted as a member of the conflict. A row answers for only one object, so
 * one more of the same name is not.
 */
bool accepted_claim_member(struct accepted *accepted, const struct dataset *catalog, uint32_t id,
                           const struct conflict *conflict, const char *mark);

/* Frees the rows for the objects of another list of conflicts. */
void accepted_forget_claims(struct accepted *accepted);

bool accepted_has_unread(const struct accepted *accepted, const struct remark *unread);

#endif
