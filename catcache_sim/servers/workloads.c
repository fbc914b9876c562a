#include "servers/workloads.h"

#include "experiment/results.h"
#include "input/bundle.h"
#include "input/lines.h"

#include <string.h>

BUNDLE(schema, "servers/workloads/schema.sql");
BUNDLE(orm, "servers/workloads/orm.sql");
BUNDLE(partitions, "servers/workloads/partitions.sql");
BUNDLE(introspection, "servers/workloads/introspection.sql");
BUNDLE(catalog_scan, "servers/workloads/catalog-scan.sql");
BUNDLE(temp_tables, "servers/workloads/temp-tables.sql");
BUNDLE(ddl, "servers/workloads/ddl.sql");

const char *const shop_schema = schema_start;
const char *const database_names[DATABASE_COUNT] = {"postgres", "initialized", "shop",
                                                    "changed_shop"};

static const struct server_workload shipped[] = {
    {"select-only", OPERATION_SCRIPT, DATABASE_MAIN, .script = NULL},
    {"tpcb-like", OPERATION_SCRIPT, DATABASE_MAIN, .script = NULL},
    {"init", OPERATION_INITIALIZATION, DATABASE_INITIALIZED, .script = NULL},
    {"orm", OPERATION_SCRIPT, DATABASE_SHOP, .script = orm_start},
    {"partitions", OPERATION_SCRIPT, DATABASE_SHOP, .script = partitions_start},
    {"introspection", OPERATION_SCRIPT, DATABASE_SHOP, .script = introspection_start},
    {"catalog-scan", OPERATION_SCRIPT, DATABASE_SHOP, .script = catalog_scan_start},
    {"temp-tables", OPERATION_SCRIPT, DATABASE_CHANGED_SHOP, .script = temp_tables_start},
    {"ddl", OPERATION_SCRIPT, DATABASE_CHANGED_SHOP, .script = ddl_start},
    {"connect", OPERATION_CONNECTION, DATABASE_MAIN, .script = NULL},
};

static struct words shipped_names(void)
{
    struct words names = {0};
    for (size_t i = 0; i < LENGTH_OF(shipped); i++)
        words_add(&names, shipped[i].name);
    return names;
}

static void refuse_injection(const struct server_workload *workloads, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (workloads[i].operation != OPERATION_SCRIPT)
            fail("--inject adds transactions, and %s has none; choose others with --workload",
                 workloads[i].name);
}

size_t choose_server_workloads(const struct arguments *arguments, struct server_workload *workloads)
{
    const struct words *scripts = &arguments->values[OPTION_SCRIPT];
    const bool has_command = arguments->command.count > 0;
    struct words named = arguments->values[OPTION_WORKLOAD];
    if (named.count + scripts->count + has_command == 0)
        named = shipped_names();
    if (named.count + scripts->count + has_command > MAX_WORKLOADS)
        fail("a comparison can have at most %d workloads", MAX_WORKLOADS);

    struct words names = {0};
    for (size_t i = 0; i < named.count; i++) {
        workloads[names.count] = shipped[choice_among("workload", named.items[i], shipped_names())];
        words_add_once(&names, named.items[i]);
    }
    if (has_command) {
        workloads[names.count] = (struct server_workload){
            "command", OPERATION_COMMAND, DATABASE_MAIN, .command = arguments->command};
        words_add(&names, "command");
    }
    for (size_t i = 0; i < scripts->count; i++) {
        const char *path = scripts->items[i];
        const char *name = as_utf8(words_have(&names, basename(path)) ? path : basename(path));
        if (words_have(&names, name) && strchr(path, '/') == NULL)
            name = text_of("./%s", name);
        workloads[names.count] =
            (struct server_workload){name, OPERATION_SCRIPT, DATABASE_MAIN,
                                     .script = read_whole_text(open_input(arguments, path))};
        words_add_once(&names, name);
    }
    if (has_option(arguments, OPTION_INJECT))
        refuse_injection(workloads, names.count);
    return names.count;
}

const char *describe_operation(const struct server_workload *workload, const char *protocol)
{
    switch (workload->operation) {
    case OPERATION_CONNECTION:
        return "one new connection with one query";
    case OPERATION_INITIALIZATION:
        return "one run of pgbench -i";
    case OPERATION_COMMAND: /* its arguments may hold a password, and reports are passed on */
        return text_of("one run of %s", as_utf8(basename(workload->command.items[0])));
    default:
        return text_of("one run of the script, in the %s protocol", protocol);
    }
}
