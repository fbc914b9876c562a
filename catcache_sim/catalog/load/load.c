#include "catalog/load/load.h"

#include "catalog/file/reader.h"
#include "catalog/sql/apply/apply.h"
#include "catalog/sql/parse/lexer.h"
#include "catalog/sql/parse/migrations.h"
#include "catalog/sql/parse/parser.h"
#include "catalog/sql/parse/script.h"
#include "input/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_catalog(struct catalog_input *input, struct lines *lines, struct reading how)
{
    struct reading *reading = &input->readings[input->count++];
    *reading = how;
    const size_t known = input->catalog.count;
    read_catalog_lines(&input->catalog, lines, reading);
    reading->is_empty = input->catalog.count == known;
}

static void add_source(struct catalog_input *input, struct source source, struct reading how)
{
    struct lines *lines = lines_open(source);
    add_catalog(input, lines, how);
    lines_close(lines);
}

static struct history *history_of(struct catalog_input *input, const char *path)
{
    if (grammar_version() == NULL)
        fail("%s is SQL, and this catcache_sim was built without libpg_query; install that (make "
             "setup does), and build again",
             path);
    if (input->history == NULL) {
        input->history = allocate_for_good(1, sizeof *input->history);
        history_init(input->history);
        input->history->input_settings = &input->request.files;
    }
    return input->history;
}

static void add_sql_reading(struct catalog_input *input, const char *name, const char *form)
{
    input->readings[input->count++] =
        (struct reading){.file = as_utf8(name), .form = form, .is_sql = true};
}

static void add_file(struct catalog_input *input, const char *path, bool is_migration)
{
    const struct source source = source_from_input(&input->request.files, path);
    struct lines *lines = lines_open(source);
    if (starts_with(lines_peek(lines), "PGDMP"))
        fail("%s is an archive of pg_dump; pipe in what pg_restore --schema-only -f - makes of it",
             source.name);
    if (is_migration || has_sql_extension(path) || starts_like_sql(lines_peek(lines))) {
        struct history *history = history_of(input, source.name);
        const size_t statements = history->statements_read;
        history->may_have_own_types |= is_migration || input->catalog.count > 0;
        read_script(history, lines, is_migration);
        if (!is_migration)
            add_sql_reading(
                input, source.name,
                text("SQL, with %s", counted(history->statements_read - statements, "statement")));
    } else {
        add_catalog(input, lines, (struct reading){.folds = input->request.folds});
    }
    lines_close(lines);
}

/* A file that another seems to include waits for that. */
static void add_or_defer_file(struct catalog_input *input, const char *path, bool is_migration)
{
    const bool is_in_place =
        input->history != NULL && has_file(&input->history->files_in_place, path);
    if (has_file(&input->includable, path) && !is_in_place)
        words_add(&input->waiting, path);
    else
        add_file(input, path, is_migration);
}

/* Numbered files have an order of their own, which a script that includes only some must not upset.
 */
static void survey_includes(struct catalog_input *input, const struct words *paths)
{
    struct words numbered = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (!note_includes(&input->includable, &input->request.files, path) &&
            isdigit((unsigned char)*basename(path)) && has_sql_extension(path))
            words_add(&numbered, path);
    }
    size_t includable = 0;
    for (size_t i = 0; i < numbered.count; i++)
        includable += has_file(&input->includable, numbered.items[i]);
    for (size_t i = 0; i < numbered.count && includable > 0 && includable < numbered.count; i++) {
        struct history *history = history_of(input, numbered.items[i]);
        if (!has_file(&history->files_included, numbered.items[i]))
            note_file(&history->files_in_place, numbered.items[i]);
    }
}

static void add_migrations(struct catalog_input *input, const char *name,
                           const struct migrations *migrations)
{
    struct history *history = history_of(input, name);
    const size_t statements = history->statements_read;
    struct words guessed = {0};
    for (size_t i = 0; i < migrations->count && migrations->tool == NULL; i++)
        words_add(&guessed, migrations->items[i].path);
    survey_includes(input, &guessed);
    size_t files = 0;
    for (const struct migration *item = migrations->items;
         item < migrations->items + migrations->count; item++) {
        files += item->unread == NULL;
        if (item->unread != NULL ? *item->unread != '\0' : !migrations->is_order_sure)
            add_gap(history, item->path, item->unread);
        if (item->unread == NULL)
            add_or_defer_file(input, item->path, true);
    }
    const size_t skipped_before = history->skipped.count;
    for (size_t i = 0; i < migrations->skipped.count; i++)
        if (!has_file(&history->files_included, migrations->skipped.items[i]))
            add_remark(history, &history->skipped,
                       (struct place){as_utf8(migrations->skipped.items[i]), 0},
                       migrations->skip_reasons.items[i]);
    if (history->order == NULL || migrations->tool == NULL)
        history->order = migrations->tool != NULL ? migrations->tool : GUESSED_ORDER;
    const size_t skipped = history->skipped.count - skipped_before;
    add_sql_reading(input, name,
                    text("%s with %s, in %s%s", counted(files, "migration"),
                         counted(history->statements_read - statements, "statement"),
                         migrations->tool != NULL
                             ? text("%s's order", migrations->tool)
                             : "the order of their numbers and names, which is a guess",
                         skipped > 0 ? text("; passed over %s", counted(skipped, "file")) : ""));
}

static void add_path(struct catalog_input *input, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        add_or_defer_file(input, path, false);
        return;
    }
    const struct migrations migrations = find_migrations(path);
    add_migrations(input, path, &migrations);
}

/* A file belongs where its includer puts it, and is an input of its own only if none did. */
static void add_what_was_not_included(struct catalog_input *input)
{
    for (size_t i = 0; i < input->waiting.count; i++) {
        const char *path = input->waiting.items[i];
        struct history *history = history_of(input, path);
        if (!has_file(&history->files_included, path)) {
            add_gap(history, path, NULL);
            add_file(input, path, true);
        }
    }
}

struct catalog_input *catalog_load(struct catalog_request request)
{
    const struct words *paths = &request.paths;
    struct catalog_input *input = allocate_for_good(1, sizeof *input);
    input->request = request;
    input->readings = allocate_for_good(paths->count + 1, sizeof *input->readings);
    catalog_init(&input->catalog);
    string_pool_init(&input->includable);
    if (request.with_database)
        add_source(input,
                   source_from_database(&request.database, request.with_builtin,
                                        request.files.encoding, &input->database),
                   (struct reading){.is_live = true, .is_ours = true});
    else if (request.with_builtin)
        add_source(input, bundled_source(BUNDLED_CATALOG), (struct reading){.is_ours = true});
    if (paths->count > 1)
        survey_includes(input, paths);
    const struct migrations migrations = order_if_versioned(paths);
    const bool is_versioned = paths->count > 0 && migrations.count + migrations.skipped.count > 0;
    if (is_versioned)
        add_migrations(input, text("%s and %zu more", paths->items[0], paths->count - 1),
                       &migrations);
    for (size_t i = 0; i < paths->count && !is_versioned; i++)
        add_path(input, paths->items[i]);
    add_what_was_not_included(input);

    struct words names = {0};
    for (size_t i = 0; i < input->count; i++) {
        if (input->readings[i].is_empty && !request.allows_empty)
            fail("%s holds no names", input->readings[i].file);
        words_add(&names, input->readings[i].file);
    }
    input->name = names.count <= 3 ? words_join(&names, ", ")
                                   : text("%s and %zu more", names.items[0], names.count - 1);
    return input;
}

void catalog_settle(struct catalog_input *input, uint32_t namedatalen, const char *encoding)
{
    catalog_warn_of_readings(input);
    if (input->history == NULL && namedatalen == 0)
        return;
    if (encoding == NULL)
        encoding = input->database.encoding != NULL ? input->database.encoding : "UTF8";
    struct server *server = server_create(namedatalen != 0 ? namedatalen : UNLIMITED_NAMEDATALEN,
                                          encoding_named(encoding, input->request.files.encoding));
    load_catalog(server, &input->catalog);
    if (input->history != NULL)
        apply_history(server, input->history);
    if (server->failure_count > 0)
        warn("%s would fail, the first at %s:%u; audit says why",
             counted(server->failure_count, "statement"), server->failures->place.file,
             server->failures->place.line);
    const struct dataset stored = stored_catalog(server, &input->catalog);
    server_free(server);
    dataset_free(&input->catalog);
    input->catalog = stored;
}

void catalog_warn_of_readings(const struct catalog_input *input)
{
    for (size_t i = 0; i < input->count; i++)
        if (reading_passed_over_text(&input->readings[i]))
            warn("%s", reading_describe(&input->readings[i]));
    const struct remarks *unread = input->history != NULL ? &input->history->unread : NULL;
    if (unread != NULL && unread->count > 0)
        warn("%s not understood, the first at %s:%u; audit lists them",
             counted(unread->count, "statement"), unread->items->place.file,
             unread->items->place.line);
}
