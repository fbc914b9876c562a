#include "catalog/load/load.h"

#include "catalog/file/reader.h"
#include "catalog/owners.h"
#include "catalog/sql/apply/apply.h"
#include "catalog/sql/parse/reader.h"
#include "input/source.h"
#include "layout/namedatalen.h"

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

static void add_sql_reading(struct catalog_input *input, const char *name, const char *form)
{
    input->readings[input->count++] =
        (struct reading){.file = as_utf8(name), .form = form, .is_sql = true};
}

static void add_file(struct catalog_input *input, struct sql_reader *sql, const char *path)
{
    struct lines *lines = lines_open(source_from_input(&input->request.files, path));
    if (sql_is_script(path, lines))
        add_sql_reading(input, lines_name(lines),
                        sql_read_script(sql, lines, input->catalog.count > 0));
    else
        add_catalog(input, lines, (struct reading){.folds = input->request.folds});
    lines_close(lines);
}

static void add_path(struct catalog_input *input, struct sql_reader *sql, const char *path)
{
    struct stat status;
    const bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    const char *migrations =
        is_folder ? sql_read_folder(sql, path) : sql_read_if_changelog(sql, path);
    if (migrations != NULL)
        add_sql_reading(input, path, migrations);
    else if (!sql_defer_file(sql, path))
        add_file(input, sql, path);
}

static void add_paths(struct catalog_input *input, const struct words *paths)
{
    struct sql_reader *sql = sql_reader_create(&input->request.files, paths);
    const char *versioned = sql_read_if_versioned(sql, paths);
    if (versioned != NULL)
        add_sql_reading(input, text_of("%s and %zu more", paths->items[0], paths->count - 1),
                        versioned);
    for (size_t i = 0; i < paths->count && versioned == NULL; i++)
        add_path(input, sql, paths->items[i]);
    input->history = sql_reader_finish(sql);
}

static struct catalog_input *new_input(struct catalog_request request)
{
    struct catalog_input *input = allocate_for_good(1, sizeof *input);
    input->request = request;
    input->readings = allocate_for_good(request.paths.count + 1, sizeof *input->readings);
    catalog_init(&input->catalog);
    return input;
}

struct catalog_input *catalog_load(struct catalog_request request)
{
    struct catalog_input *input = new_input(request);
    if (request.with_database)
        add_source(input,
                   source_from_database(&request.database, request.with_builtin,
                                        request.files.encoding, &input->database),
                   (struct reading){.is_live = true, .is_ours = true});
    else if (request.with_builtin)
        add_source(input, bundled_source(BUNDLED_CATALOG), (struct reading){.is_ours = true});
    add_paths(input, &input->request.paths);
    if (request.with_implied_owners)
        catalog_add_implied_owners(&input->catalog);

    struct words names = {0};
    for (size_t i = 0; i < input->count; i++) {
        if (input->readings[i].is_empty)
            fail("%s holds no names", input->readings[i].file);
        words_add(&names, input->readings[i].file);
    }
    input->name = names.count <= 3 ? words_join(&names, ", ")
                                   : text_of("%s and %zu more", names.items[0], names.count - 1);
    return input;
}

uint32_t catalog_server_size(const struct catalog_input *input)
{
    return input->database.namedatalen != 0 ? input->database.namedatalen : DEFAULT_NAMEDATALEN;
}

size_t catalog_unread_count(const struct catalog_input *input)
{
    return input->history != NULL ? input->history->unread.count : 0;
}

struct catalog_input *catalog_load_findings(const char *path, struct input_settings files)
{
    files.encoding = NULL;
    struct catalog_input *input =
        new_input((struct catalog_request){.paths = WORDS(path), .files = files});
    add_source(input, source_from_input(&files, path), (struct reading){.keeps_findings = true});
    return input;
}

void catalog_settle(struct catalog_input *input, uint32_t namedatalen, const char *encoding)
{
    catalog_warn_of_readings(input, input->history != NULL ? &input->history->unread : NULL);
    if (input->history == NULL && namedatalen == 0)
        return;
    if (encoding == NULL)
        encoding = input->database.encoding != NULL ? input->database.encoding : "UTF8";
    const struct run_request run = {
        .catalog = &input->catalog,
        .history = input->history,
        .namedatalen = namedatalen != 0 ? namedatalen : UNLIMITED_NAMEDATALEN,
        .encoding = encoding_named(encoding, input->request.files.encoding)};
    struct remarks failures;
    const struct dataset stored = server_final_catalog(&run, &failures);
    if (failures.count > 0)
        tell_user("%s would fail, the first at %s:%u; audit says why",
                  counted_text(failures.count, "statement"), failures.items->place.file,
                  failures.items->place.line);
    free(failures.items);
    dataset_free(&input->catalog);
    input->catalog = stored;
}

void catalog_warn_of_readings(const struct catalog_input *input, const struct remarks *unread)
{
    for (size_t i = 0; i < input->count; i++)
        if (reading_passed_over_text(&input->readings[i]))
            tell_user("%s", reading_describe(&input->readings[i]));
    if (unread != NULL && unread->count > 0)
        tell_user("%s not understood, the first at %s:%u; audit lists them",
                  counted_text(unread->count, "statement"), unread->items->place.file,
                  unread->items->place.line);
}
