#include "catalog/sql/parse/reader.h"

#include "catalog/sql/migrations/file_names.h"
#include "catalog/sql/migrations/migrations.h"
#include "catalog/sql/parse/parser.h"
#include "catalog/sql/parse/script.h"
#include "catalog/sql/parse/skipped.h"

#include <unistd.h>

struct sql_reader {
    struct parse_context context;
    bool has_sql;
    struct words deferred; /* inputs, in their order */
};

struct sql_reader *sql_reader_create(const struct input_settings *settings,
                                     const struct words *paths)
{
    struct sql_reader *reader = allocate_for_good(1, sizeof *reader);
    parse_context_init(&reader->context, settings);
    if (paths->count > 1)
        includes_survey(&reader->context.includes, paths);
    return reader;
}

static void refuse_archive(struct lines *lines)
{
    if (starts_with(lines_peek(lines), "PGDMP"))
        fail("%s is an archive of pg_dump; pipe in what pg_restore --schema-only -f - makes of it",
             lines_name(lines));
}

bool sql_is_script(const char *path, struct lines *lines)
{
    refuse_archive(lines);
    return file_name_is_sql(path) || sql_seems_to_start(lines_peek(lines));
}

bool sql_defer_file(struct sql_reader *reader, const char *path)
{
    if (includes_look_up(&reader->context.includes, path).role != FILE_SEEMS_INCLUDED)
        return false;
    words_add(&reader->deferred, path);
    return true;
}

static bool was_included(const struct sql_reader *reader, const char *path)
{
    return includes_look_up(&reader->context.includes, path).included_by != 0;
}

static void begin_input(struct sql_reader *reader, const char *name)
{
    if (grammar_version() == NULL)
        fail("%s is SQL, and this catcache_sim was built without libpg_query; install that (make "
             "setup does), and build again",
             name);
    reader->has_sql = true;
}

const char *sql_read_script(struct sql_reader *reader, struct lines *lines, bool follows_catalog)
{
    begin_input(reader, lines_name(lines));
    const size_t read_before = reader->context.history.statements_read;
    reader->context.may_have_own_types |= follows_catalog;
    script_read(&reader->context, lines, (struct script_options){0});
    return text_of(
        "SQL, with %s",
        counted_text(reader->context.history.statements_read - read_before, "statement"));
}

static void read_migration(struct sql_reader *reader, const char *path,
                           struct script_options options)
{
    options.is_migration = true;
    struct lines *lines = lines_open(source_from_input(reader->context.includes.settings, path));
    refuse_archive(lines);
    reader->context.may_have_own_types = true;
    script_read(&reader->context, lines, options);
    lines_close(lines);
}

#define ORDER_DOUBT "the order of the files, which is a guess"

static void add_doubt(struct history *history, const char *path, const char *reason)
{
    struct statement statement = {.place = {as_utf8(path), 1}};
    history_add_doubt(history, &statement.actions, reason);
    history_add_statement(history, statement);
}

static void start_over(struct history *history, const char *path)
{
    struct statement statement = {.place = {as_utf8(path), 1}};
    history_add_action(history, &statement.actions, ACTION_START_OVER);
    history_add_statement(history, statement);
}

/* Its long identifiers can still be cut alike. */
static void add_unread_migration(struct parse_context *context, const struct migration *migration)
{
    struct history *history = &context->history;
    const char *path = migration->path;
    struct statement statement = {
        .place = {text_of("%s", as_utf8(path)), migration->line > 0 ? migration->line : 1}};
    history->fingerprint = text_hash(basename(path), strlen(basename(path)), 0);
    for (size_t i = 0; i < migration->values.count; i++) {
        const char *value = migration->values.items[i];
        history->fingerprint = text_hash(value, strlen(value), history->fingerprint);
        identifiers_collect(context, statement.place, value, IN_UNREAD_SQL);
    }
    if (migration->line == 0 && access(path, R_OK) == 0)
        identifiers_collect(context, statement.place, read_whole_text(source_from_file(path)),
                            IN_OTHER_TEXT);
    history_add_unread(history, &statement.actions, statement.place, migration->why_unread);
    history_add_statement(history, statement);
}

/* A tool runs each of its files, whatever includes it. */
static void survey_if_guessed(struct sql_reader *reader, const struct migrations *migrations)
{
    if (migrations->tool != NULL)
        return;
    struct words paths = {0};
    for (size_t i = 0; i < migrations->count; i++)
        words_add(&paths, migrations->items[i].path);
    includes_survey(&reader->context.includes, &paths);
}

/* A doubt about whether it runs covers both what it finds and what it makes. */
static void read_file_of(struct sql_reader *reader, const struct migrations *migrations,
                         const struct migration *migration)
{
    struct history *history = &reader->context.history;
    if (migration->starts_over)
        start_over(history, migration->path);
    if (!migrations->is_order_sure)
        add_doubt(history, migration->path, ORDER_DOUBT);
    if (migration->doubt != NULL)
        add_doubt(history, migration->path, migration->doubt);
    if (!sql_defer_file(reader, migration->path))
        read_migration(reader, migration->path,
                       (struct script_options){.condition = migration->condition,
                                               .properties = migration->properties,
                                               .resets_session = migrations->resets_session,
                                               .delimiter = migration->delimiter});
    if (migration->doubt != NULL)
        add_doubt(history, migration->path, migration->doubt);
}

/* Returns how many of them are files of SQL. */
static size_t read_in_order(struct sql_reader *reader, const struct migrations *migrations)
{
    size_t files = 0;
    for (size_t i = 0; i < migrations->count; i++) {
        const struct migration *migration = &migrations->items[i];
        files += migration->why_unread == NULL;
        if (migration->why_unread == NULL)
            read_file_of(reader, migrations, migration);
        else
            add_unread_migration(&reader->context, migration);
    }
    return files;
}

/* Returns how many there are. */
static size_t note_skipped(struct sql_reader *reader, const struct migrations *migrations)
{
    struct history *history = &reader->context.history;
    const size_t before = history->skipped.count;
    for (size_t i = 0; i < migrations->skipped_count; i++) {
        const struct skipped_file *skipped = &migrations->skipped[i];
        if (was_included(reader, skipped->path))
            continue;
        history_add_remark(history, &history->skipped, (struct place){as_utf8(skipped->path), 0},
                           skipped->reason);
        skipped_search(&reader->context, skipped);
    }
    return history->skipped.count - before;
}

static const char *describe_order(const struct migrations *migrations)
{
    if (migrations->tool == NULL && migrations->count <= 1)
        return "";
    if (migrations->tool == NULL)
        return ", in the order of their numbers and names, which is a guess";
    if (migrations->rival != NULL)
        return text_of(
            ", in the order of their numbers, which is a guess, as they fit both %s and %s",
            migrations->tool, migrations->rival);
    return text_of(", in %s's order", migrations->tool);
}

static const char *read_migrations(struct sql_reader *reader, const struct migrations *migrations)
{
    struct history *history = &reader->context.history;
    const size_t read_before = history->statements_read;
    survey_if_guessed(reader, migrations);
    const size_t files = read_in_order(reader, migrations);
    const size_t skipped = note_skipped(reader, migrations);
    if (migrations->tool == NULL || migrations->rival != NULL)
        history->order = GUESSED_ORDER;
    else if (history->order == NULL)
        history->order = migrations->tool;
    return text_of("%s with %s%s%s", counted_text(files, "migration"),
                   counted_text(history->statements_read - read_before, "statement"),
                   describe_order(migrations),
                   skipped > 0 ? text_of("; passed over %s", counted_text(skipped, "file")) : "");
}

const char *sql_read_folder(struct sql_reader *reader, const char *path)
{
    const struct migrations migrations = migrations_in_folder(path);
    begin_input(reader, path);
    return read_migrations(reader, &migrations);
}

const char *sql_read_if_versioned(struct sql_reader *reader, const struct words *paths)
{
    const struct migrations migrations = migrations_if_versioned(paths);
    if (migrations.count + migrations.skipped_count == 0)
        return NULL;
    begin_input(reader, paths->items[0]);
    return read_migrations(reader, &migrations);
}

const char *sql_read_if_changelog(struct sql_reader *reader, const char *path)
{
    const struct migrations migrations = migrations_if_changelog(path);
    if (migrations.tool == NULL)
        return NULL;
    begin_input(reader, path);
    return read_migrations(reader, &migrations);
}

struct history *sql_reader_finish(struct sql_reader *reader)
{
    for (size_t i = 0; i < reader->deferred.count; i++) {
        const char *path = reader->deferred.items[i];
        begin_input(reader, path);
        if (was_included(reader, path))
            continue;
        add_doubt(&reader->context.history, path, ORDER_DOUBT);
        read_migration(reader, path, (struct script_options){0});
    }
    return reader->has_sql ? &reader->context.history : NULL;
}
