#include "input/dataset.h"

#include "support/fail.h"
#include "support/text_hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

struct file_header {
    size_t count, record_size, string_bytes, namedatalen;
};

void dataset_init(struct dataset *dataset, size_t record_size)
{
    *dataset = (struct dataset){.record_size = record_size};
    dataset_intern(dataset, "", 0);
}

void dataset_free(struct dataset *dataset)
{
    free(dataset->records);
    free(dataset->strings);
    id_table_free(&dataset->interned);
    *dataset = (struct dataset){0};
}

bool dataset_has_room(const struct dataset *dataset, size_t text_bytes)
{
    return dataset->count < DATASET_MAX_RECORDS &&
           dataset->string_bytes + text_bytes <= DATASET_MAX_TEXT;
}

void dataset_append(struct dataset *dataset, const void *record)
{
    dataset->records = grow_array(dataset->records, &dataset->record_capacity, dataset->count + 1,
                                  dataset->record_size);
    memcpy((char *)dataset->records + dataset->count++ * dataset->record_size, record,
           dataset->record_size);
}

static uint32_t find_hashed(const struct dataset *dataset, const char *text, size_t length,
                            uint32_t hash)
{
    size_t probes = 0;
    for (uint32_t offset; (offset = id_table_next(&dataset->interned, hash, &probes)) != NO_ID;) {
        const char *known = dataset_string(dataset, offset);
        if (strncmp(known, text, length) == 0 && known[length] == '\0')
            return offset;
    }
    return NO_ID;
}

uint32_t dataset_find(const struct dataset *dataset, const char *text, size_t length)
{
    return find_hashed(dataset, text, length, text_hash(text, length, 0));
}

uint32_t dataset_intern(struct dataset *dataset, const char *text, size_t length)
{
    if (length == 0 && dataset->string_bytes > 0)
        return 0;
    const uint32_t hash = text_hash(text, length, 0);
    uint32_t offset = find_hashed(dataset, text, length, hash);
    if (offset != NO_ID)
        return offset;
    offset = (uint32_t)dataset->string_bytes;
    dataset->string_bytes += length + 1;
    dataset->strings =
        grow_array(dataset->strings, &dataset->string_capacity, dataset->string_bytes, 1);
    memcpy(dataset->strings + offset, text, length);
    dataset->strings[offset + length] = '\0';
    id_table_add(&dataset->interned, hash, offset);
    return offset;
}

bool dataset_write(const struct dataset *dataset, FILE *file)
{
    const struct file_header header = {dataset->count, dataset->record_size, dataset->string_bytes,
                                       dataset->namedatalen};
    fwrite(&header, sizeof header, 1, file);
    if (dataset->count > 0)
        fwrite(dataset->records, dataset->record_size, dataset->count, file);
    fwrite(dataset->strings, 1, dataset->string_bytes, file);
    return fflush(file) == 0 && !ferror(file);
}

bool dataset_map(struct dataset *dataset, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || (size_t)status.st_size < sizeof(struct file_header))
        return false;
    struct file_header *header =
        mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (header == MAP_FAILED)
        return false;
    const size_t record_bytes = header->count * header->record_size;
    *dataset = (struct dataset){.records = header + 1,
                                .count = header->count,
                                .record_size = header->record_size,
                                .strings = (char *)(header + 1) + record_bytes,
                                .string_bytes = header->string_bytes,
                                .namedatalen = (uint32_t)header->namedatalen};
    return sizeof *header + record_bytes + header->string_bytes == (size_t)status.st_size;
}
