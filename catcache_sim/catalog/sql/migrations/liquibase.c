/*
 * Follows Liquibase's changelogs to their files of SQL. A change that is written out in a changelog
 * is not modelled: it is not understood, and its values are searched for identifiers.
 */
#include "catalog/sql/migrations/changelog.h"
#include "catalog/sql/migrations/internal.h"
#include "input/lines.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define INLINE_CHANGE                                                                              \
    "this change is not in a file of SQL; audit what Liquibase's \"liquibase update-sql\" prints"

const char *liquibase_find_changelog(const struct folder *folder)
{
    const char *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *name = folder->files.items[i] + strlen(folder->path);
        if (!file_name_matches(name, "*") || !is_changelog(folder->files.items[i]))
            continue;
        if (file_name_matches(name, "*master*|*root*|changelog.*|db.changelog.*"))
            return folder->files.items[i];
        found = folder->files.items[i];
        count++;
    }
    return count == 1 ? found : NULL;
}

bool liquibase_dbms_is_ours(const char *list)
{
    struct words systems = {0};
    words_add_split(&systems, list, ", ");
    bool names_another = false;
    bool names_ours = false;
    for (size_t i = 0; i < systems.count; i++) {
        if (file_name_matches(systems.items[i], "none|[!]postgresql"))
            return false;
        names_ours |= file_name_matches(systems.items[i], "all|postgresql|$*");
        names_another |= *systems.items[i] != '!';
    }
    return names_ours || !names_another;
}

/* What becomes of a part of a changelog, and of all within it. */
enum fate {
    RUNS,
    IS_IGNORED, /* its files are then searched, as all are that a tool passes over */
    IS_FOREIGN  /* it undoes a change, or is for another system */
};

struct context {
    const struct plan *plan;
    const char *changelog;
    enum fate fate;
    struct run_condition condition;
    struct properties properties;
};

static bool is_set(const struct node *node, const char *attribute, const char *value)
{
    const char *found = node_value(node, attribute);
    return found != NULL && strcasecmp(found, value) == 0;
}

static void gather_values(struct words *values, const struct node *node)
{
    words_add(values, node->value);
    for (const struct node *child = node->first; child != NULL; child = child->next)
        gather_values(values, child);
}

static const char *text_within(const struct context *context, const struct node *node)
{
    struct words values = WORDS(node->name);
    gather_values(&values, node);
    return properties_expand(&context->properties, words_join(&values, " "));
}

/* Nodes last until exit, so an address tells one from all others. */
static struct run_condition condition_within(const struct context *context, const struct node *node)
{
    struct run_condition condition = context->condition;
    for (const struct node *child = node->first; child != NULL; child = child->next) {
        if (file_name_matches(child->name, "context*|label*"))
            condition = condition_and(condition, text_within(context, child));
        else if (file_name_matches(child->name, "preConditions"))
            condition = condition_and_question(condition, text_within(context, child),
                                               text_of("%p", (const void *)child));
    }
    if (is_set(node, "failOnError", "false"))
        condition = condition_and(condition, text_of("%p", (const void *)node));
    return condition;
}

static struct context within(struct context context, const struct node *node)
{
    const char *dbms = node_value(node, "dbms");
    if (strcmp(node->name, "rollback") == 0 || (dbms != NULL && !liquibase_dbms_is_ours(dbms)))
        context.fate = IS_FOREIGN;
    else if (context.fate == RUNS && is_set(node, "ignore", "true"))
        context.fate = IS_IGNORED;
    context.condition = condition_within(&context, node);
    return context;
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* It starts from the changelog's folder, or from a root that is not known. */
static const char *locate(const struct context *context, const struct node *node, const char *path)
{
    if (starts_with(path, "classpath"))
        path = strchr(path, ':') != NULL ? strchr(path, ':') + 1 : path;
    while (*path == '/' || starts_with(path, "./"))
        path = strchr(path, '/') + 1;
    const char *changelog = context->changelog;
    const size_t folder_length = (size_t)(basename(changelog) - changelog);
    const char *beside = text_of("%.*s%s", (int)folder_length, changelog, path);
    if (is_set(node, "relativeToChangelogFile", "true"))
        return beside;
    /* Ours may be the root, or lie below it, so any end of the path may start there. */
    for (const char *end = path; *end != '\0';) {
        const char *found = text_of("%s%s", context->plan->folder->path, end);
        if (exists(found))
            return found;
        if (end == path && exists(beside))
            return beside;
        end = strchr(end, '/') != NULL ? strchr(end, '/') + 1 : "";
    }
    const char *above = context->plan->folder->path;
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        above = text_of("%s../", above);
        if (exists(text_of("%s%s", above, path)))
            return text_of("%s%s", above, path);
    }
    return beside;
}

static void add_sql_file(const struct context *context, const struct node *node, const char *path)
{
    if (context->fate == IS_FOREIGN)
        files_add(context->plan->foreign, path);
    if (context->fate != RUNS || (!exists(path) && is_set(node, "errorIfMissing", "false")))
        return;
    struct migration *added = migrations_add_listed(context->plan->migrations, path);
    added->delimiter = node_value(node, "endDelimiter");
    added->condition = context->condition;
    added->properties = context->properties;
    if (context->condition.terms != NULL)
        added->doubt = LIQUIBASE_DOUBT;
}

static void follow_children(struct context context, const struct node *parent);

/* Liquibase runs a changeset once, so a changelog that is included again adds nothing. */
static void include(struct context context, const struct node *node, const char *path)
{
    if (context.fate == RUNS && !files_add(context.plan->used, path))
        return;
    if (!is_changelog(path)) {
        add_sql_file(&context, node, path);
    } else if (context.fate == RUNS ||
               (context.fate == IS_FOREIGN && files_add(context.plan->foreign, path))) {
        context.changelog = path;
        follow_children(context, changelog_read(path));
    }
}

static bool is_included(const struct node *all, const char *path, size_t folder_length)
{
    const char *end = node_value(all, "endsWithFilter");
    if (end != NULL &&
        (strlen(end) > strlen(path) || strcasecmp(path + strlen(path) - strlen(end), end) != 0))
        return false;
    long depth = 1;
    for (const char *at = path + folder_length + 1; *at != '\0'; at++)
        depth += *at == '/';
    const char *least = node_value(all, "minDepth");
    const char *most = node_value(all, "maxDepth");
    return (least == NULL || depth >= strtol(least, NULL, 10)) &&
           (most == NULL || depth <= strtol(most, NULL, 10)) &&
           (file_name_matches(basename(path), "*.sql") || is_changelog(path));
}

/* Java code, which may leave out any file, or put it elsewhere. */
static bool has_class_for_files(const struct node *all)
{
    return node_child(all, "filter") != NULL || node_child(all, "resourceFilter") != NULL ||
           node_child(all, "resourceComparator") != NULL;
}

static void include_all(const struct context *context, const struct node *node, const char *path)
{
    struct stat status;
    if (*path == '\0')
        path = ".";
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        if (!is_set(node, "errorIfMissingOrEmpty", "false"))
            add_sql_file(context, node, path);
        return;
    }
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    struct folder folder = {"", folder_list_files(text_of("%.*s", (int)length, path))};
    folder_sort(&folder, BY_TEXT);
    for (size_t i = 0; i < folder.files.count; i++) {
        const char *file = folder.files.items[i];
        struct context inner = *context;
        if (has_class_for_files(node))
            inner.condition = condition_and(inner.condition, file);
        if (is_included(node, file, length))
            include(inner, node, file);
    }
}

/* A name gets a verb in front, which tells the search whether the change may make it. */
static void add_values(const struct context *context, struct words *values, const struct node *node,
                       const char *verb)
{
    const char *value = properties_expand(&context->properties, node->value);
    const bool is_name = file_name_matches(node->name, "*name|*names");
    const bool needs_quotes = strpbrk(value, " -") != NULL && strchr(value, ',') == NULL;
    if (is_name)
        words_add(values, text_of(needs_quotes ? "%s \"%s\"" : "%s %s", verb, value));
    else if (*value != '\0')
        words_add(values, value);
    for (const struct node *child = node->first; child != NULL; child = child->next) {
        const bool only_refers =
            file_name_matches(child->name, "old*|base*|referenced*|existing*") ||
            (file_name_matches(child->name, "tableName|schemaName|catalogName") &&
             strcmp(node->name, "createTable") != 0);
        add_values(context, values, child, only_refers ? "alter" : verb);
    }
}

static void add_inline_change(const struct context *context, const struct node *change)
{
    if (context->fate != RUNS)
        return;
    struct migration *added =
        migrations_add(context->plan->migrations, context->changelog, INLINE_CHANGE);
    added->line = change->line;
    words_add(&added->values, change->name);
    add_values(context, &added->values, change,
               starts_with(change->name, "drop") ? "drop" : "create");
}

/* Attributes are children too, but have none of their own. */
static bool may_change_names(const struct node *node)
{
    if (file_name_matches(node->name, "sql|createProcedure"))
        return true;
    return node->first != NULL &&
           !file_name_matches(node->name, "preConditions|comment|validCheckSum|insert|update|"
                                          "delete|load*Data|tagDatabase|output|set*Remarks");
}

static void follow(struct context context, const struct node *node)
{
    context = within(context, node);
    const char *path = node_value(node, strcmp(node->name, "include") == 0 ? "file" : "path");
    if (file_name_matches(node->name, "changeSet|changes|rollback|modifyChangeSets"))
        follow_children(context, node);
    else if (path != NULL && strcmp(node->name, "include") == 0)
        include(context, node, locate(&context, node, path));
    else if (path != NULL && strcmp(node->name, "includeAll") == 0)
        include_all(&context, node, locate(&context, node, path));
    else if (path != NULL && strcmp(node->name, "sqlFile") == 0)
        add_sql_file(&context, node, locate(&context, node, path));
    else if (may_change_names(node))
        add_inline_change(&context, node);
}

/* A <property> has one, or names a file with lines of name=value. */
static void define_properties(struct context *context, const struct node *node)
{
    struct property property = {node_value(node, "name"), node_value(node, "value"),
                                .is_local = is_set(node, "global", "false"),
                                .is_conditional = condition_within(context, node).terms != NULL};
    properties_define(&context->properties, property);
    const char *file = node_value(node, "file");
    const char *path = file != NULL ? locate(context, node, file) : NULL;
    if (path == NULL || !is_regular_file(path))
        return;
    files_add(context->plan->used, path);
    struct source source = source_from_file(path);
    source.encoding = "ISO-8859-1"; /* as Java reads such a file */
    struct words lines = {0};
    words_add_split(&lines, read_whole_text(source), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *name = lines.items[i] + strspn(lines.items[i], " \t");
        const size_t length = strcspn(name, "=: \t");
        property.name = text_of("%.*s", (int)length, name);
        property.value = name + length + strspn(name + length, "=: \t");
        properties_define(&context->properties, property);
    }
}

static void follow_children(struct context context, const struct node *parent)
{
    for (const struct node *child = parent->first; child != NULL; child = child->next) {
        if (strcmp(child->name, "property") != 0)
            follow(context, child);
        else if (within(context, child).fate == RUNS)
            define_properties(&context, child);
    }
}

void liquibase_follow_plan(const struct plan *plan)
{
    const struct property **global = allocate_for_good(1, sizeof(struct property *));
    follow_children(
        (struct context){plan, plan->path, .fate = RUNS, .properties = {.global = global}},
        changelog_read(plan->path));
}
