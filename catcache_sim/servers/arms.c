#include "servers/arms.h"

#include "catalog/load/initdb.h"
#include "experiment/results.h"
#include "layout/namedatalen.h"

#include <errno.h>
#include <unistd.h>

static void require_programs(const char *bindir, bool is_baseline)
{
    const struct words needed =
        is_baseline ? WORDS("postgres", "initdb", "pgbench", "psql") : WORDS("postgres", "initdb");
    for (size_t i = 0; i < needed.count; i++)
        if (access(text_of("%s/%s", bindir, needed.items[i]), X_OK) != 0)
            fail("cannot run %s/%s: %s; give the top of a source tree, a tarball, or the folder "
                 "that pg_config --bindir names",
                 bindir, needed.items[i], strerror(errno));
}

static struct server_arm named_server(const char *operand, bool is_baseline)
{
    char *path = text_of("%s", operand);
    struct server_arm server = {.label = as_utf8(strsep(&path, "="))};
    if (path == NULL || *path == '\0' || *server.label == '\0')
        fail("give a server as LABEL=PATH, not as \"%s\"; a size needs --source", operand);
    const char *real = existing_path(path);
    if (is_regular_file(path) || access(text_of("%s/src/include", path), F_OK) == 0) {
        server.recipe.source = real;
    } else {
        require_programs(path, is_baseline);
        server.bindir = real;
    }
    return server;
}

static size_t named_servers(const struct arguments *arguments, struct server_arm *servers)
{
    if (has_option(arguments, OPTION_NAMEDATALEN))
        fail("--namedatalen needs --source, since a server given as LABEL=PATH has its own size");
    struct words labels = WORDS("control");
    const struct words *operands = &arguments->operands;
    for (size_t i = 0; i < operands->count; i++) {
        servers[i] = named_server(operands->items[i], i == 0);
        if (words_have(&labels, servers[i].label))
            fail("the label %s is taken", servers[i].label);
        words_add(&labels, servers[i].label);
    }
    if (operands->count < 2)
        fail("give two or more servers as LABEL=PATH, or --source and sizes");
    return operands->count;
}

static _Noreturn void refuse_several_sources(void)
{
    fail("--source builds one source at several sizes, as in --source postgres 64 256 "
         "256+my.patch; to compare sources, give each as LABEL=PATH, as in stock=postgres "
         "patched=postgres-patched");
}

/* A size, and patch files after it, joined by +. */
static struct server_arm configured_server(const char *source, const char *config)
{
    char *rest = text_of("%s", config);
    const char *size = strsep(&rest, "+");
    if (strchr(size, '=') != NULL)
        refuse_several_sources();
    struct server_arm server = {
        .label = as_utf8(config),
        .recipe = {.source = source, .namedatalen = parse_namedatalen(size)}};
    for (const char *patch; (patch = strsep(&rest, "+")) != NULL;) {
        if (!is_regular_file(patch))
            fail("%s: there is no patch file \"%s\"; each + starts the name of one", config, patch);
        words_add(&server.recipe.patches, existing_path(patch));
    }
    server.initdb_hint = catalog_why_initdb_fails(server.recipe.namedatalen);
    if (server.initdb_hint != NULL && server.recipe.patches.count == 0)
        tell_user("initdb is likely to fail. %s", server.initdb_hint);
    return server;
}

/* A single configuration is compared with 64. */
static size_t configured_servers(const struct arguments *arguments, struct server_arm *servers)
{
    struct words configs = arguments->operands;
    if (arguments->values[OPTION_SOURCE].count > 1 ||
        (configs.count > 0) == has_option(arguments, OPTION_NAMEDATALEN))
        refuse_several_sources();
    uint32_t sizes[MAX_SIZES];
    const size_t size_count = configs.count == 0 ? chosen_sizes(arguments, sizes) : 0;
    for (size_t i = 0; i < size_count; i++)
        words_add(&configs, text_of("%u", sizes[i]));

    const char *source = existing_path(option_text(arguments, OPTION_SOURCE, NULL));
    size_t count = 0;
    if (configs.count == 1)
        servers[count++] = configured_server(source, text_of("%d", DEFAULT_NAMEDATALEN));
    for (size_t i = 0; i < configs.count; i++)
        servers[count++] = configured_server(source, configs.items[i]);
    return count;
}

size_t choose_servers(const struct arguments *arguments, struct server_arm *servers)
{
    return has_option(arguments, OPTION_SOURCE) ? configured_servers(arguments, servers)
                                                : named_servers(arguments, servers);
}

bool are_all_from_source(const struct server_arm *servers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_from_source(&servers[i]))
            return false;
    return true;
}

void build_servers(struct server_arm *servers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (servers[i].recipe.patches.count > 0)
            try_patches(servers[i].label, &servers[i].recipe);
    size_t built = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_from_source(&servers[i]))
            continue;
        servers[i].bindir = provide_build(servers[i].label, &servers[i].recipe);
        built++;
    }
    if (built > 0)
        prune_builds(built);
}
