/* CREATE and ALTER of relations, whose parts are taken in the server's order. */
#include "catalog/sql/apply/statements.h"

#include "catalog/sql/apply/names.h"

static struct object *new_sequence(struct server *server, const struct object *table,
                                   const char *column, struct name given)
{
    if (given.text != NULL) {
        struct object *sequence = object_create(server, KIND_SEQUENCE, table->owner, given);
        object_declare(server, sequence);
        return sequence;
    }
    struct object *sequence = object_allocate(server, KIND_SEQUENCE, table->owner);
    make_up_name(server, sequence, (struct recipe){table, column, "seq", .avoids_relations = true});
    return sequence;
}

static struct object *sequence_for(struct server *server, const struct object *table,
                                   const struct add_sequence *add)
{
    struct object *sequence =
        new_sequence(server, table, server_stored_name(server, add->column.text), add->name);
    if (sequence->is_made_up)
        sequence->place.line = add->column.line;
    sequence->is_identity = add->is_identity;
    return sequence;
}

static void copy_columns(struct server *server, struct object *table, const struct object *source,
                         const struct like *like)
{
    table->has_unknown_columns =
        table->has_unknown_columns || source->has_unknown_columns || doubt_covers(server, source);
    EACH_OBJECT (column, table_members(server, source, KIND_COLUMN)) {
        member_inherit(server, table, column, true);
        EACH_OBJECT (part, dependents_of(server, column, PART_OF)) {
            if (!part->is_identity || !like->copies_identity)
                continue;
            struct object *sequence = namespace_enter(
                server, new_sequence(server, table, column->stored, (struct name){0}), RAISE_ERROR);
            sequence->is_identity = true;
            dependency_add(server, sequence, PART_OF,
                           namespace_find(server, KIND_COLUMN, table, column->stored, NULL));
        }
    }
}

static void copy_constraints(struct server *server, struct object *table,
                             const struct object *source, const struct like *like)
{
    EACH_OBJECT (check, table_members(server, source, KIND_CONSTRAINT))
        if (like->copies_constraints && check->kind == KIND_CHECK)
            member_inherit(server, table, check, true);
    EACH_OBJECT (index, table_members(server, source, KIND_INDEX))
        if (like->copies_indexes)
            index_copy(server, table, index);
}

static void own_sequence(struct server *server, struct object *sequence,
                         const struct owned_by *owner)
{
    dependency_remove(server, sequence, PART_OF, NULL);
    if (owner->table.name.text == NULL)
        return;
    struct object *table = lookup_relation(server, owner->table);
    dependency_add(server, sequence, PART_OF, lookup_column(server, table, owner->column));
}

static void drop_identity(struct server *server, const struct object *column)
{
    EACH_OBJECT (part, dependents_of(server, column, PART_OF))
        if (part->is_identity)
            namespace_remove(server, part);
}

static void set_type(struct server *server, struct object *table, const struct set_type *set)
{
    struct object *column = lookup_column(server, table, set->column);
    dependency_remove(server, column, USES, NULL);
    apply_uses(server, table, column, set->uses);
    EACH_OBJECT (child, table_children(server, table))
        set_type(server, child, set);
}

/* The order in which the server takes a statement's parts, whatever order they were written in. */
enum pass {
    PASS_DROPS,
    PASS_PARENTS,
    PASS_COLUMNS,
    PASS_SEQUENCES,
    PASS_NEW_CHECKS,
    PASS_PRIMARY_KEY,
    PASS_INDEXES,
    PASS_LIKE,
    PASS_CONSTRAINTS,
    PASS_OTHERS,
    PASS_COUNT
};

struct work {
    struct object *table;
    bool is_new, recurses;
    struct objects sequences; /* named before any of them exists */
    size_t sequences_owned;
    struct objects parents, likes; /* found before the table exists, which might hide them */
    size_t parents_used, likes_used;
};

static enum pass pass_of(const struct action *action, bool is_new)
{
    switch (action->type) {
    case ACTION_DROP:
    case ACTION_DROP_IDENTITY:
        return PASS_DROPS;
    case ACTION_INHERIT:
    case ACTION_PARTITION_OF:
        return is_new ? PASS_PARENTS : PASS_OTHERS;
    case ACTION_ADD_COLUMN:
    case ACTION_LIKE:
    case ACTION_QUERY:
        return PASS_COLUMNS;
    case ACTION_ADD_SEQUENCE:
        return PASS_SEQUENCES;
    case ACTION_ADD_CHECK:
        return is_new ? PASS_NEW_CHECKS : PASS_CONSTRAINTS;
    case ACTION_ADD_INDEX:
        return is_new && action->add_index.kind == KIND_PRIMARY_KEY ? PASS_PRIMARY_KEY
                                                                    : PASS_INDEXES;
    case ACTION_ADD_FOREIGN_KEY:
        return PASS_CONSTRAINTS;
    default:
        return PASS_OTHERS;
    }
}

static const char *column_defined_with(const struct action *part)
{
    switch (part->type) {
    case ACTION_ADD_SEQUENCE:
        return part->add_sequence.defined_with;
    case ACTION_ADD_CHECK:
        return part->add_check.defined_with;
    case ACTION_ADD_INDEX:
        return part->add_index.defined_with;
    case ACTION_ADD_FOREIGN_KEY:
        return part->add_foreign_key.defined_with;
    default:
        return NULL;
    }
}

/* ADD COLUMN IF NOT EXISTS skips the column's constraints with it. */
static bool was_skipped(struct server *server, const struct work *work, const struct action *part)
{
    const char *name = column_defined_with(part);
    if (name == NULL || work->is_new)
        return false;
    const struct object *column =
        namespace_find(server, KIND_COLUMN, work->table, server_stored_name(server, name), NULL);
    return column == NULL || column->created_in != server->statement.number;
}

static void add_sequence(struct server *server, struct work *work, const struct add_sequence *add)
{
    struct object *sequence =
        work->is_new ? work->sequences.items[work->sequences_owned++]
                     : namespace_enter(server, sequence_for(server, work->table, add), RAISE_ERROR);
    dependency_add(server, sequence, PART_OF, lookup_column(server, work->table, add->column));
}

static struct object *next_parent(struct server *server, struct work *work, struct path path)
{
    return work->is_new ? work->parents.items[work->parents_used++] : lookup_relation(server, path);
}

static void apply_part(struct server *server, struct work *work, const struct action *action)
{
    struct object *table = work->table;
    switch (action->type) {
    case ACTION_ADD_COLUMN:
        member_add_column(server, table, &action->add_column, work->is_new);
        break;
    case ACTION_ADD_SEQUENCE:
        add_sequence(server, work, &action->add_sequence);
        break;
    case ACTION_ADD_CHECK:
        member_add_check(server, table, &action->add_check, work->recurses);
        break;
    case ACTION_ADD_INDEX:
        index_add(server, table, &action->add_index, work->recurses);
        break;
    case ACTION_ADD_FOREIGN_KEY:
        foreign_key_add(server, table, &action->add_foreign_key);
        break;
    case ACTION_ADD_MEMBER:
        member_add(server, table, &action->add_member);
        break;
    case ACTION_LIKE:
        copy_columns(server, table, work->likes.items[work->likes_used++], &action->like);
        break;
    case ACTION_INHERIT:
        inheritance_add(server, next_parent(server, work, action->parent), table, INHERITS_FROM);
        break;
    case ACTION_PARTITION_OF:
        inheritance_add(server, next_parent(server, work, action->parent), table, PARTITION_OF);
        break;
    case ACTION_NO_INHERIT:
        inheritance_remove(server, lookup_relation(server, action->parent), table, INHERITS_FROM);
        break;
    case ACTION_ATTACH:
        partition_attach(server, table, lookup_relation(server, action->partition));
        break;
    case ACTION_DETACH:
        inheritance_remove(server, table, lookup_relation(server, action->partition), PARTITION_OF);
        break;
    case ACTION_OWNED_BY:
        own_sequence(server, table, &action->owned_by);
        break;
    case ACTION_DROP_IDENTITY:
        drop_identity(server, lookup_column(server, table, action->identity_column));
        break;
    case ACTION_SET_TYPE:
        set_type(server, table, &action->set_type);
        break;
    case ACTION_DROP:
        apply_drop(server, table, &action->drop, work->recurses);
        break;
    case ACTION_RENAME:
        apply_rename(server, table, &action->rename);
        break;
    default:
        apply_use(server, table, work->is_new ? table : NULL, action);
        break;
    }
}

/* LIKE acts twice: it copies columns in its own pass, and constraints in PASS_LIKE. */
static void apply_pass(struct server *server, struct work *work, struct actions parts,
                       enum pass pass)
{
    work->likes_used = 0;
    EACH_ACTION (part, parts) {
        if (pass == PASS_LIKE && part->type == ACTION_LIKE)
            copy_constraints(server, work->table, work->likes.items[work->likes_used++],
                             &part->like);
        else if (pass == pass_of(part, work->is_new) && !was_skipped(server, work, part))
            apply_part(server, work, part);
    }
}

static void apply_parts(struct server *server, struct work *work, struct actions parts)
{
    bool is_needed[PASS_COUNT] = {[PASS_LIKE] = work->likes.count > 0};
    EACH_ACTION (part, parts)
        is_needed[pass_of(part, work->is_new)] = true;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (is_needed[pass])
            apply_pass(server, work, parts, pass);
}

void apply_parts_of_new(struct server *server, struct object *object, struct actions parts)
{
    apply_parts(server, &(struct work){.table = object, .is_new = true, .recurses = true}, parts);
}

static bool is_skipped(struct server *server, const struct object *relation,
                       enum on_conflict on_conflict)
{
    const struct object *rival =
        on_conflict == IF_NOT_EXISTS ? namespace_rival(server, relation) : NULL;
    return rival != NULL && !rival->is_assumed && (kinds[rival->kind].indexes & IN_PG_CLASS) != 0;
}

static bool uses_temporary_object(const struct server *server, const struct result *result)
{
    EACH_OBJECT (used, result->used)
        if (used != NULL && used->owner == server->session.temporary_schema && !used->is_assumed)
            return true;
    return false;
}

/* The query runs first, so that it cannot find the relation that it makes. */
static void create_from_query(struct server *server, struct object *relation,
                              const struct create_relation *create)
{
    struct result result = {0};
    if (!is_skipped(server, relation, create->on_conflict))
        result = query_run(server, create->query, &create->column_aliases);
    if (relation->kind == KIND_VIEW && uses_temporary_object(server, &result))
        relation->owner = server->session.temporary_schema;
    struct object *entered = namespace_enter(server, relation, create->on_conflict);
    if (entered == relation || create->on_conflict == OR_REPLACE)
        query_store_result(server, entered, &result);
}

static void look_ahead(struct server *server, struct work *work, struct actions parts)
{
    EACH_ACTION (part, parts) {
        if (part->type == ACTION_ADD_SEQUENCE)
            objects_add(server, &work->sequences,
                        sequence_for(server, work->table, &part->add_sequence));
        else if (part->type == ACTION_LIKE)
            objects_add(server, &work->likes, lookup_relation(server, part->like.source));
        else if (part->type == ACTION_INHERIT || part->type == ACTION_PARTITION_OF)
            objects_add(server, &work->parents, lookup_relation(server, part->parent));
    }
}

/* Returns whether it was made. */
static bool create_from_parts(struct server *server, struct object *table,
                              const struct create_relation *create)
{
    struct work work = {.table = table, .is_new = true, .recurses = true};
    if (!is_skipped(server, table, create->on_conflict))
        look_ahead(server, &work, create->parts);
    const struct condition *earlier = server->statement.error;
    if (namespace_enter(server, table, create->on_conflict) != table)
        return false;
    EACH_OBJECT (sequence, work.sequences)
        namespace_enter(server, sequence, RAISE_ERROR);

    /* The server looks at the columns before it tries the table's name, which a handler can tell.
     */
    const struct condition *of_name = server->statement.error;
    server->statement.error = earlier;
    apply_parts(server, &work, create->parts);
    if (of_name != NULL && server->statement.error != error_duplicate(KIND_COLUMN))
        server->statement.error = of_name;
    return true;
}

void apply_create_relation(struct server *server, const struct create_relation *create)
{
    struct object *schema = create->is_temporary
                                ? server->session.temporary_schema
                                : lookup_owner_for_new(server, create->kind, create->path.schema);
    struct object *table = object_create(server, create->kind, schema, create->path.name);
    object_declare(server, table);
    table->has_unknown_columns = create->is_typed;
    doubt_note_schema(server, table, create->path.schema);
    if (create->query != NULL)
        create_from_query(server, table, create);
    else if (!create_from_parts(server, table, create))
        return;
    if (create->ends_at_commit)
        dependency_add(server, table, PART_OF, server->transaction.ending);
}

void apply_alter(struct server *server, const struct alter *alter)
{
    struct object *table = lookup_target(server, NULL, &alter->target, TO_USE);
    if (table != NULL)
        apply_parts(server, &(struct work){.table = table, .recurses = !alter->is_only},
                    alter->parts);
}
