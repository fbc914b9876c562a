/* Whatever loads as results can be reported in every format. */
#define FUZZ_USES_DRIVER
#include "fuzz.h"

#include "compare/report/comparison.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *json = json_loadb((const char *)data, size, 0, NULL);
    struct results results;
    struct problem problem;
    if (json != NULL && results_from_json(&results, json, &problem)) {
        for (enum format format = 0; format < FORMAT_COUNT; format++)
            write_comparison(nowhere(), format, &results, true);
        results_free(&results);
    }
    free_kept_after(NULL);
    return 0;
}
