/*
 * A test's plan has changed if the lines that it gained have nodes of a plan, and those are not the
 * nodes that it lost. A wider column moves EXPLAIN's lines, and an error only removes them.
 */
#include "servers/diffs.h"

#include <stdlib.h>

#define RESULTS_FOLDER "/results/"
#define ARROW "->  "

enum {
    COMPARED_BYTES = 50 /* of a node, so that a name which is cut elsewhere is no other plan */
};

struct test_diff {
    const char *test; /* NULL before the first */
    struct words lost_nodes, gained_nodes;
};

/* The top node of a plan has no arrow. If it has children, they show any change as well. */
static bool is_node(const char *line)
{
    const bool is_capital = *line >= 'A' && *line <= 'Z';
    return starts_with(line, ARROW) ||
           (is_capital && (strstr(line, " Scan ") != NULL || strstr(line, " Join") != NULL ||
                           starts_with(line, "Nested Loop")));
}

static void add_if_node(struct words *nodes, const char *line)
{
    line += strspn(line, " ");
    if (!is_node(line))
        return;
    if (starts_with(line, ARROW))
        line += strlen(ARROW);
    const char *figures = strstr(line, " (");
    const size_t length = figures != NULL ? (size_t)(figures - line) : strcspn(line, "\n");
    words_add(nodes, text_of("%.*s", length < COMPARED_BYTES ? (int)length : COMPARED_BYTES, line));
}

static void finish_test(struct regression *outcome, const struct test_diff *diff)
{
    if (diff->test == NULL)
        return;
    words_add_once(&outcome->failed, diff->test);
    if (diff->gained_nodes.count > 0 &&
        strcmp(words_join(&diff->lost_nodes, "\n"), words_join(&diff->gained_nodes, "\n")) != 0)
        words_add_once(&outcome->changed_plans, diff->test);
}

/* Of the line "+++ FOLDER/results/TEST.out", with a date after a tab; or else NULL. */
static const char *test_named_in(char *line)
{
    if (!starts_with(line, "+++ ") || strstr(line, RESULTS_FOLDER) == NULL)
        return NULL;
    line[strcspn(line, "\t\n")] = '\0';
    const char *file = strrchr(line, '/') + 1;
    return as_utf8(text_of("%.*s", (int)strcspn(file, "."), file));
}

void read_regression_diffs(struct regression *outcome, const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return;
    struct test_diff diff = {0};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) > 0) {
        const char *test = test_named_in(line);
        if (test != NULL) {
            finish_test(outcome, &diff);
            diff = (struct test_diff){.test = test};
        } else if (*line == '-' || *line == '+') {
            add_if_node(*line == '-' ? &diff.lost_nodes : &diff.gained_nodes, line + 1);
        }
    }
    finish_test(outcome, &diff);
    free(line);
    fclose(file);
}
