#include "unit.h"

#include <errno.h>

enum {
    TIMEOUT_SECONDS = 300
};

static Suite *suite;

void register_test(const char *file, const TTest *test, int repeats)
{
    if (suite == NULL)
        suite = suite_create(program_invocation_name);
    TCase *group = tcase_create(file);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    tcase_add_loop_test(group, test, 0, repeats);
    suite_add_tcase(suite, group);
}

void data_open(struct data_file *data, const char *name)
{
    snprintf(data->line, sizeof data->line, "tests/data/%s", name);
    data->file = fopen(data->line, "r");
    require(data->file != NULL && fgets(data->line, sizeof data->line, data->file) != NULL);
}

bool data_next(struct data_file *data, const char *separator)
{
    if (fgets(data->line, sizeof data->line, data->file) == NULL) {
        fclose(data->file);
        return false;
    }
    char *rest = data->line;
    rest[strcspn(rest, "\n")] = '\0';
    for (size_t i = 0; i < MAX_FIELDS; i++)
        data->fields[i] = strsep(&rest, separator);
    return true;
}

int main(void)
{
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
