#include "catalog/load/options.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct database_address chosen_database(const struct arguments *arguments)
{
    return (struct database_address){.dbname = option_text(arguments, OPTION_DBNAME, NULL),
                                     .host = option_text(arguments, OPTION_HOST, NULL),
                                     .port = option_text(arguments, OPTION_PORT, NULL),
                                     .user = option_text(arguments, OPTION_USERNAME, NULL),
                                     .never_asks_for_password =
                                         has_option(arguments, OPTION_NO_PASSWORD)};
}

static bool names_database(const struct arguments *arguments)
{
    return has_option(arguments, OPTION_DBNAME) || has_option(arguments, OPTION_HOST) ||
           has_option(arguments, OPTION_PORT) || has_option(arguments, OPTION_USERNAME);
}

bool catalog_is_named(const struct arguments *arguments)
{
    return has_option(arguments, OPTION_CATALOG) || names_database(arguments);
}

static void add_paths(struct words *paths, const struct words *more)
{
    for (size_t i = 0; i < more->count; i++)
        words_add_once(paths, more->items[i]);
}

static struct catalog_request request_of_options(const struct arguments *arguments)
{
    if (arguments->values[OPTION_DBNAME].count > 1)
        fail("give one --dbname; export the others, and give those files with --catalog");
    struct catalog_request request = {.files = chosen_input_settings(arguments),
                                      .folds = has_option(arguments, OPTION_FOLD),
                                      .with_database = names_database(arguments),
                                      .database = chosen_database(arguments),
                                      .with_builtin = has_option(arguments, OPTION_BUILTIN)};
    add_paths(&request.paths, &arguments->values[OPTION_CATALOG]);
    return request;
}

static bool asks_for_anything(const struct catalog_request *request)
{
    return request->paths.count > 0 || request->with_database || request->with_builtin;
}

/* A terminal, or the /dev/null of a job in CI. */
static bool is_input_a_device(void)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISCHR(status.st_mode);
}

struct catalog_request chosen_catalog(const struct arguments *arguments)
{
    struct catalog_request request = request_of_options(arguments);
    add_paths(&request.paths, &arguments->operands);
    if (asks_for_anything(&request))
        return request;
    if (has_option(arguments, OPTION_NO_PASSWORD) ||
        (getenv("PGDATABASE") != NULL && is_input_a_device()))
        request.with_database = true;
    else if (isatty(STDIN_FILENO))
        fail("give a file, --dbname DATABASE, --builtin, or names on standard input");
    else
        words_add(&request.paths, "-");
    return request;
}

size_t sizes_insert(uint32_t *sizes, size_t count, uint32_t size)
{
    size_t place = 0;
    while (place < count && sizes[place] < size)
        place++;
    if (place < count && sizes[place] == size)
        return count;
    memmove(sizes + place + 1, sizes + place, (count - place) * sizeof *sizes);
    sizes[place] = size;
    return count + 1;
}

struct catalog_input *catalog_load_if_chosen(const struct arguments *arguments)
{
    const struct catalog_request request = request_of_options(arguments);
    if (!asks_for_anything(&request))
        return NULL;
    struct catalog_input *input = catalog_load(request);
    catalog_settle(input, 0, NULL);
    return input;
}
