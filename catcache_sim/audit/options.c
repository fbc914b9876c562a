#include "audit/options.h"

#include "catalog/load/options.h"
#include "layout/namedatalen.h"

static struct audit_gates chosen_gates(const struct arguments *arguments)
{
    struct words gates = {0};
    words_add_split(&gates, words_join(&arguments->values[OPTION_FAIL_ON], ","), ",");
    for (size_t i = 0; i < gates.count; i++)
        choice_among("gate", gates.items[i], WORDS("cut", "unread"));
    return (struct audit_gates){
        .fails_on_cut = words_have(&gates, "cut"),
        .fails_on_unread = words_have(&gates, "unread"),
        .headroom = option_whole(arguments, OPTION_HEADROOM, 0, LARGEST_NAMEDATALEN, 0)};
}

static void check_suggest(const struct audit_options *options)
{
    const enum format format = options->format;
    if (!options->suggests) {
        if (format == FORMAT_SQL)
            fail("only --suggest writes SQL");
        return;
    }
    if ((options->has_own_sizes && options->size_count > 1) || options->encodings.count > 1)
        fail("--suggest makes names for one size and one encoding");
    if (format != FORMAT_CSV && format != FORMAT_SQL && format != FORMAT_TEXT)
        fail("--suggest writes CSV or SQL");
}

struct audit_options audit_options_read(const struct arguments *arguments)
{
    struct audit_options options = {
        .has_own_sizes = has_option(arguments, OPTION_NAMEDATALEN),
        .encodings = arguments->values[OPTION_DATABASE_ENCODING],
        .filters = {.schemas = arguments->values[OPTION_SCHEMA],
                    .excluded_schemas = arguments->values[OPTION_EXCLUDE_SCHEMA],
                    .excludes_extensions = has_option(arguments, OPTION_EXCLUDE_EXTENSIONS)},
        .accepted_path = option_text(arguments, OPTION_ACCEPT, NULL),
        .suggests = has_option(arguments, OPTION_SUGGEST),
        .shows_all = has_option(arguments, OPTION_ALL),
        .format = arguments->format,
        .output_path = option_text(arguments, OPTION_OUTPUT, NULL)};
    options.size_count = chosen_sizes(arguments, options.sizes);
    check_suggest(&options);
    options.gates = chosen_gates(arguments);
    options.catalog = chosen_catalog(arguments);
    options.catalog.with_implied_owners = true;
    return options;
}
