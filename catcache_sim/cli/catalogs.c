#include "cli/catalogs.h"

#include "input/bundled.h"
#include "input/catalog/builder.h"
#include "input/encodings.h"
#include "report/reading.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool names_database(const struct arguments *arguments)
{
    return has_option(arguments, OPTION_DBNAME) || has_option(arguments, OPTION_HOST) ||
           has_option(arguments, OPTION_PORT) || has_option(arguments, OPTION_USERNAME);
}

bool names_catalog(const struct arguments *arguments)
{
    return has_option(arguments, OPTION_CATALOG) || names_database(arguments);
}

struct connection_options connection_options(const struct arguments *arguments)
{
    return (struct connection_options){.database = option_text(arguments, OPTION_DBNAME, NULL),
                                       .host = option_text(arguments, OPTION_HOST, NULL),
                                       .port = option_text(arguments, OPTION_PORT, NULL),
                                       .user = option_text(arguments, OPTION_USERNAME, NULL),
                                       .never_prompts = has_option(arguments, OPTION_NO_PASSWORD)};
}

static struct catalog_input *new_input(const struct arguments *arguments, size_t most_readings)
{
    struct catalog_input *input = allocate_for_good(1, sizeof *input);
    catalog_init(&input->catalog);
    input->readings = allocate_for_good(most_readings, sizeof *input->readings);
    input->file_encoding = iconv_name_for(option_text(arguments, OPTION_ENCODING, NULL));
    return input;
}

static void add_source(struct catalog_input *input, struct source *source, struct reading how)
{
    struct reading *reading = &input->readings[input->count++];
    *reading = how;
    const size_t known = input->catalog.count;
    struct problem problem;
    struct lines *lines = lines_open(source, LINE_MAX_BYTES, &problem);
    read_catalog_lines(&input->catalog, lines, reading);
    if (!lines_close(lines))
        fail("%s", problem.text);
    reading->is_empty = input->catalog.count == known;
}

static void add_file(struct catalog_input *input, const struct arguments *arguments,
                     const char *path)
{
    struct source source;
    struct problem problem;
    if (!source_open_file(&source, path, &problem))
        fail("%s", problem.text);
    protect_input(arguments, strcmp(path, "-") == 0 ? "/dev/stdin" : path);
    source.encoding = input->file_encoding;
    add_source(input, &source, (struct reading){.folds = has_option(arguments, OPTION_FOLD)});
}

static void add_database(struct catalog_input *input, const struct arguments *arguments)
{
    if (arguments->values[OPTION_DBNAME].count > 1)
        fail("give one --dbname; export the others, and give those files with --catalog");
    const struct connection_options where = connection_options(arguments);
    const struct export_options options = {has_option(arguments, OPTION_BUILTIN),
                                           input->file_encoding};
    struct source source;
    struct problem problem;
    if (!source_open_database(&source, &where, options, &input->database, &problem))
        fail("%s", problem.text);
    add_source(input, &source, (struct reading){.is_live = true, .is_ours = true});
}

static struct catalog_input *load(const struct arguments *arguments, const struct words *paths,
                                  bool with_database)
{
    struct catalog_input *input = new_input(arguments, paths->count + 1);
    if (with_database) {
        add_database(input, arguments);
    } else if (has_option(arguments, OPTION_BUILTIN)) {
        struct source source = bundled_source(BUNDLED_CATALOG);
        add_source(input, &source, (struct reading){.is_ours = true});
    }
    for (size_t i = 0; i < paths->count; i++)
        add_file(input, arguments, paths->items[i]);

    struct words names = {0};
    for (size_t i = 0; i < input->count; i++) {
        if (input->readings[i].is_empty)
            fail("%s holds no names", input->readings[i].file);
        words_add(&names, input->readings[i].file);
    }
    input->name = names.count <= 3 ? words_join(&names, ", ")
                                   : text("%s and %zu more", names.items[0], names.count - 1);
    return input;
}

static void add_paths(struct words *paths, const struct words *more)
{
    for (size_t i = 0; i < more->count; i++)
        words_add_once(paths, more->items[i]);
}

struct catalog_input *optional_catalog(const struct arguments *arguments)
{
    if (!names_catalog(arguments) && !has_option(arguments, OPTION_BUILTIN))
        return NULL;
    struct words paths = {0};
    add_paths(&paths, &arguments->values[OPTION_CATALOG]);
    struct catalog_input *input = load(arguments, &paths, names_database(arguments));
    warn_of_readings(input);
    return input;
}

/* A terminal, or the /dev/null of a job in CI. */
static bool is_input_a_device(void)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISCHR(status.st_mode);
}

struct catalog_input *required_catalog(const struct arguments *arguments)
{
    struct words paths = {0};
    add_paths(&paths, &arguments->values[OPTION_CATALOG]);
    add_paths(&paths, &arguments->operands);
    if (paths.count > 0 || names_database(arguments) || has_option(arguments, OPTION_BUILTIN))
        return load(arguments, &paths, names_database(arguments));
    if (has_option(arguments, OPTION_NO_PASSWORD) ||
        (getenv("PGDATABASE") != NULL && is_input_a_device()))
        return load(arguments, &paths, true);
    if (isatty(STDIN_FILENO))
        fail("give a file, --dbname DATABASE, --builtin, or names on standard input");
    words_add(&paths, "-");
    return load(arguments, &paths, false);
}

struct catalog_input *catalog_from(const struct arguments *arguments, const char *path)
{
    struct catalog_input *input = new_input(arguments, 1);
    input->file_encoding = NULL; /* it is likely our own output */
    add_file(input, arguments, path);
    return input;
}

void warn_of_readings(const struct catalog_input *input)
{
    for (size_t i = 0; i < input->count; i++)
        if (has_passed_over_text(&input->readings[i]))
            warn("%s", describe_reading(&input->readings[i]));
}
