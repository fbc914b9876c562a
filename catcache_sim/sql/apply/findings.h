/* Errors, and the one rule: two spellings reach one object, or a reference misses its object. */
#ifndef SQL_APPLY_FINDINGS_H
#define SQL_APPLY_FINDINGS_H

#include "sql/apply/server.h"

extern const struct condition dependent_objects_exist, wrong_object_type, invalid_definition,
    invalid_name, invalid_transaction_state;

const struct condition *duplicate_condition(enum object_kind kind);
const struct condition *undefined_condition(enum object_kind kind);

/* The statement fails, though it goes on for now. */
void raise_error(struct server *server, const struct condition *condition);

struct named_object named_object_of(const struct object *object);
void declare(struct server *server, const struct object *object);

/* An object is made or renamed, and its rival has the name. */
void report_rivals(struct server *server, const struct object *rival, const struct object *object,
                   enum effect effect);

/* A reference found this object. It is reported if it was spelled otherwise. */
void check_spelling(struct server *server, struct object *object, struct name name,
                    enum effect effect);

void report_miss(struct server *server, const struct object *meant, struct name name,
                 enum effect effect);

#endif
