#include "support/dataset.h"

#include "support/fail.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

struct file_header {
    size_t count, record_size, sequence_count, string_bytes, namedatalen;
};

void dataset_init(struct dataset *dataset, size_t record_size)
{
    *dataset = (struct dataset){.record_size = record_size};
    string_pool_init(&dataset->strings);
}

void dataset_free(struct dataset *dataset)
{
    free(dataset->records);
    free(dataset->sequence.items);
    string_pool_free(&dataset->strings);
    *dataset = (struct dataset){0};
}

bool dataset_has_room(const struct dataset *dataset, size_t text_bytes)
{
    return dataset->count < DATASET_MAX_RECORDS &&
           dataset->strings.length + text_bytes <= DATASET_MAX_TEXT;
}

void dataset_append(struct dataset *dataset, const void *record)
{
    dataset->records =
        grow_array(dataset->records, &dataset->capacity, dataset->count + 1, dataset->record_size);
    memcpy((char *)dataset->records + dataset->count++ * dataset->record_size, record,
           dataset->record_size);
}

bool dataset_write(const struct dataset *dataset, FILE *file)
{
    const struct file_header header = {dataset->count, dataset->record_size,
                                       dataset->sequence.count, dataset->strings.length,
                                       dataset->namedatalen};
    fwrite(&header, sizeof header, 1, file);
    if (dataset->count > 0)
        fwrite(dataset->records, dataset->record_size, dataset->count, file);
    if (dataset->sequence.count > 0)
        fwrite(dataset->sequence.items, sizeof(uint32_t), dataset->sequence.count, file);
    fwrite(dataset->strings.bytes, 1, dataset->strings.length, file);
    return fflush(file) == 0 && !ferror(file);
}

bool dataset_map(struct dataset *dataset, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || (size_t)status.st_size < sizeof(struct file_header))
        return false;
    struct file_header *header =
        mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    if (header == MAP_FAILED)
        return false;
    char *records = (char *)(header + 1);
    char *sequence = records + header->count * header->record_size;
    char *strings = sequence + header->sequence_count * sizeof(uint32_t);
    *dataset = (struct dataset){.records = records,
                                .count = header->count,
                                .record_size = header->record_size,
                                .sequence = {(void *)sequence, header->sequence_count},
                                .strings.bytes = strings,
                                .strings.length = header->string_bytes,
                                .namedatalen = (uint32_t)header->namedatalen};
    return strings + header->string_bytes == (char *)header + status.st_size;
}
