#include "catalog/file/header.h"

#include "support/fail.h"

#include <string.h>

const char *const catalog_column_names[] = {"kind",
                                            "schema",
                                            "parent",
                                            "name",
                                            "subkind",
                                            "arguments",
                                            "columns",
                                            "toast",
                                            "extra_bytes",
                                            "inherits",
                                            "extension",
                                            "unreadable",
                                            "finding",
                                            "at_sizes",
                                            "statistics_bytes",
                                            "definition_bytes",
                                            "tree_bytes",
                                            "dropped_columns",
                                            "internal_triggers",
                                            "support_functions"};

struct synonym {
    enum catalog_column column;
    enum object_kind
        kind;          /* what it names; or for a kind's column, the only subject that it suits */
    const char *words; /* a star marks a word too common to be a header by itself */
};

/* For each column, the first that a file has wins: so a name's rows go from the most particular. */
static const struct synonym synonyms[] = {
    {COLUMN_NAME, KIND_NONE, "object_name objname *identifier *object"},
    {COLUMN_NAME, KIND_CONSTRAINT, "constraint_name conname *constraint"},
    {COLUMN_NAME, KIND_INDEX, "index_name indexname indexrelname *index"},
    {COLUMN_NAME, KIND_TRIGGER, "trigger_name tgname *trigger"},
    {COLUMN_NAME, KIND_POLICY, "policy_name policyname polname"},
    {COLUMN_NAME, KIND_RULE, "rule_name rulename"},
    {COLUMN_NAME, KIND_PARAMETER, "parameter_name argument_name"},
    {COLUMN_NAME, KIND_ENUM_LABEL, "enumlabel enum_label"},
    {COLUMN_NAME, KIND_COLUMN,
     "column_name columnname attname colname attribute_name field_name *column"},
    {COLUMN_NAME, KIND_SEQUENCE, "sequence_name sequencename"},
    {COLUMN_NAME, KIND_FUNCTION, "routine_name function_name procedure_name proname specific_name"},
    {COLUMN_NAME, KIND_TABLE,
     "table_name tablename relname tabname tbl_name event_object_table *table *relation"},
    {COLUMN_NAME, KIND_VIEW, "view_name viewname *view"},
    {COLUMN_NAME, KIND_MATERIALIZED_VIEW, "mview_name matviewname"},
    {COLUMN_NAME, KIND_TYPE, "type_name typname udt_name domain_name"},
    {COLUMN_NAME, KIND_ROLE, "role_name rolname usename"},
    {COLUMN_NAME, KIND_DATABASE, "datname"},
    {COLUMN_SCHEMA, KIND_CONSTRAINT, "constraint_schema"},
    {COLUMN_SCHEMA, KIND_SCHEMA, "schema_name schemaname nspname"},
    {COLUMN_SCHEMA, KIND_NONE,
     "table_schema table_schem tabschema object_schema trigger_schema sequence_schema "
     "routine_schema specific_schema domain_schema *namespace"},
    {COLUMN_SCHEMA, KIND_NONE, "udt_schema"},
    {COLUMN_SCHEMA, KIND_ROLE,
     "*owner index_owner sequence_owner"}, /* in Oracle, a schema is a user */
    {COLUMN_SCHEMA, KIND_ROLE, "table_owner"},
    {COLUMN_KIND, KIND_CONSTRAINT, "constraint_type contype"},
    {COLUMN_KIND, KIND_FUNCTION, "routine_type"},
    {COLUMN_KIND, KIND_PARAMETER, "parameter_mode in_out"},
    {COLUMN_KIND, KIND_TABLE, "object_type table_type relkind *type"},
    {COLUMN_ARGUMENTS, KIND_NONE, "argument_data_types argument_types"},
};

/* The rename map and the list of findings are catalogs with these columns besides. */
static const char our_extra_columns[] = "old_schema old_parent old_name file line";

static int folded(char letter)
{
    if (letter == ' ' || letter == '-')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* The keyword ends at a space too. */
bool header_word_equals(const char *word, const char *keyword)
{
    while (*word == ' ')
        word++;
    for (; *keyword != '\0' && *keyword != ' '; keyword++, word++)
        if (folded(*word) != *keyword)
            return false;
    return word[strspn(word, " ")] == '\0';
}

static bool is_among(const char *word, const char *words, bool alone)
{
    for (const char *at = words; *at != '\0'; at += strspn(at, " ")) {
        const bool is_common = *at == '*';
        if (!(is_common && alone) && header_word_equals(word, at + is_common))
            return true;
        at += strcspn(at, " ");
    }
    return false;
}

bool header_knows_word(const char *word, bool alone)
{
    enum {
        LONGEST_WORD = 24
    };
    if (strnlen(word, LONGEST_WORD + 1) > LONGEST_WORD)
        return false;
    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++)
        if ((!alone || column == COLUMN_NAME) &&
            header_word_equals(word, catalog_column_names[column]))
            return true;
    for (size_t i = 0; i < LENGTH_OF(synonyms); i++) {
        const bool gives_names =
            synonyms[i].column == COLUMN_NAME || synonyms[i].kind == KIND_SCHEMA;
        if ((!alone || gives_names) && is_among(word, synonyms[i].words, alone))
            return true;
    }
    return false;
}

struct fields {
    const char *const *items;
    size_t count;
};

static size_t field_among(struct fields fields, const char *words)
{
    for (size_t i = 0; i < fields.count; i++)
        if (is_among(fields.items[i], words, false))
            return i;
    return NO_FIELD;
}

static size_t field_naming(struct fields fields, enum object_kind kind)
{
    for (size_t i = 0; i < LENGTH_OF(synonyms); i++)
        if (synonyms[i].column == COLUMN_NAME && synonyms[i].kind == kind)
            return field_among(fields, synonyms[i].words);
    return NO_FIELD;
}

static bool suits(const struct synonym *synonym, const struct header *header)
{
    if (synonym->column == COLUMN_KIND)
        return synonym->kind == header->subject;
    if (synonym->column == COLUMN_SCHEMA && synonym->kind == KIND_ROLE)
        return header->is_like_oracle;
    return true;
}

static void add_synonyms(struct header *header, struct fields fields)
{
    for (const struct synonym *synonym = synonyms; synonym < synonyms + LENGTH_OF(synonyms);
         synonym++) {
        const size_t field = field_among(fields, synonym->words);
        if (field == NO_FIELD || header->field_of[synonym->column] != NO_FIELD ||
            !suits(synonym, header))
            continue;
        header->field_of[synonym->column] = field;
        if (synonym->column == COLUMN_KIND)
            header->doubts_kind = true;
        if (synonym->column == COLUMN_NAME) {
            const char *word = fields.items[field];
            header->is_like_oracle = strcasestr(word, "_name") != NULL &&
                                     field_among(fields, "rolname role_name") == NO_FIELD;
            header->names_subject = synonym->kind != KIND_NONE;
            header->subject = header->names_subject ? synonym->kind : KIND_TABLE;
        }
    }
}

static size_t parent_field(const struct header *header, struct fields fields)
{
    if (header->subject == KIND_ENUM_LABEL)
        return field_naming(fields, KIND_TYPE);
    if (header->subject == KIND_PARAMETER)
        return field_naming(fields, KIND_FUNCTION);
    if (header->names_subject && kinds[header->subject].parent != KIND_TABLE)
        return NO_FIELD;
    const size_t table = field_naming(fields, KIND_TABLE);
    return table != NO_FIELD ? table : field_naming(fields, KIND_VIEW);
}

static void relate_fields(struct header *header, struct fields fields)
{
    size_t *field_of = header->field_of;
    if (field_of[COLUMN_NAME] == NO_FIELD) {
        field_of[COLUMN_NAME] = field_among(fields, "schema_name schemaname nspname");
        field_of[COLUMN_SCHEMA] = NO_FIELD;
        header->subject = KIND_SCHEMA;
        header->names_subject = true;
    }
    if (field_of[COLUMN_PARENT] == NO_FIELD) {
        field_of[COLUMN_PARENT] = parent_field(header, fields);
        if (field_of[COLUMN_PARENT] != NO_FIELD && !header->names_subject)
            header->subject = KIND_COLUMN;
    }
    const enum object_kind subject = header->subject;
    if (header->names_subject && subject != KIND_COLUMN && kinds[subject].parent == KIND_TABLE)
        header->column_field = field_naming(fields, KIND_COLUMN);

    const bool lacks_parent =
        scopes[kinds[subject].scope].by_parent && field_of[COLUMN_PARENT] == NO_FIELD;
    const bool lacks_arguments =
        scopes[kinds[subject].scope].by_arguments && field_of[COLUMN_ARGUMENTS] == NO_FIELD;
    header->repeats_objects =
        header->names_subject && (lacks_parent || lacks_arguments || subject == KIND_TRIGGER ||
                                  header->column_field != NO_FIELD);
}

struct header header_of(const char *const *items, size_t count)
{
    const struct fields fields = {items, count};
    struct header header = {.field_count = count, .column_field = NO_FIELD, .subject = KIND_TABLE};
    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++)
        header.field_of[column] = NO_FIELD;
    for (size_t i = 0; i < count; i++)
        header.known_count += header_knows_word(items[i], false);
    if (header.known_count == 0)
        return header;

    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++)
        header.field_of[column] = field_among(fields, catalog_column_names[column]);
    add_synonyms(&header, fields);
    relate_fields(&header, fields);
    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++) {
        const size_t field = header.field_of[column];
        for (size_t other = field + 1; field != NO_FIELD && other < count; other++)
            if (strcasecmp(items[field], items[other]) == 0)
                header.repeated = catalog_column_names[column];
    }
    return header;
}

bool header_understands(const struct header *header, size_t field, const char *word)
{
    for (enum catalog_column column = 0; column < COLUMN_COUNT; column++)
        if (header->field_of[column] == field)
            return true;
    return field == header->column_field || is_among(word, our_extra_columns, false);
}
