/* Whatever loads as results can be reported in every format. */
#include "support/fuzz.h"

#include "experiment/report/report.h"

static struct results results;

static void read_json(void *json)
{
    results = results_from_json(json, "f");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    begin_run();
    json_t *json = json_loadb((const char *)data, size, 0, NULL);
    if (failure_of(read_json, json) == NULL) {
        for (enum format format = 0; format < FORMAT_COUNT; format++)
            write_comparison(nowhere(), format, &results, true);
    }
    json_decref(json);
    end_run();
    return 0;
}
