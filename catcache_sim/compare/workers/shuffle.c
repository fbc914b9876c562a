#include "compare/workers/shuffle.h"

#include "layout/chunk_size.h"
#include "support/random.h"
#include "support/system/text.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    GAP_UNIT = 16,
    GAP_CHOICES = 16,
    FIRST_GAP_CHOICES = 256,
    FILE_ALIGNMENT = 16
};

typedef ElfW(Ehdr) file_header;
typedef ElfW(Shdr) section_header;
typedef ElfW(Sym) symbol;
typedef ElfW(Rel) relocation; /* one with an addend begins the same way */

/* A private mapping of the file, which is changed in place, and what will be appended to it. */
struct object {
    char *bytes;
    size_t size;
    section_header *sections;
    size_t section_count;
    const char *section_names;

    bool *is_function; /* by section */
    size_t *places;    /* by section: a function's offset in the joined code */
    size_t joined;     /* the section that will hold all functions; 0 if there is none */
    char *code, *relocations;
    size_t code_size, relocations_size;
};

static bool map_object(struct object *object, const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    object->size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    object->bytes = mmap(NULL, object->size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    close(file);
    return object->bytes != MAP_FAILED;
}

/* Returns how many there are. The linker keeps or drops a section in a group with the rest of it.
 */
static size_t find_functions(struct object *object)
{
    const file_header *header = (const void *)object->bytes;
    if (object->size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_shoff + header->e_shnum * sizeof(section_header) > object->size)
        return 0;
    object->sections = (void *)(object->bytes + header->e_shoff);
    object->section_count = header->e_shnum;
    object->section_names = object->bytes + object->sections[header->e_shstrndx].sh_offset;
    object->is_function = allocate_zeroed(object->section_count, sizeof *object->is_function);
    size_t count = 0;
    for (size_t i = 0; i < object->section_count; i++) {
        const section_header *section = &object->sections[i];
        object->is_function[i] = starts_with(object->section_names + section->sh_name, ".text.") &&
                                 (section->sh_flags & SHF_GROUP) == 0;
        count += object->is_function[i];
    }
    return count;
}

static void place_functions(struct object *object, uint64_t *random)
{
    size_t *order = allocate_zeroed(object->section_count, sizeof *order);
    random_order(random, order, object->section_count);
    object->places = allocate_zeroed(object->section_count, sizeof *object->places);
    size_t end = (size_t)GAP_UNIT * random_below(random, FIRST_GAP_CHOICES);
    for (size_t i = 0; i < object->section_count; i++) {
        const section_header *section = &object->sections[order[i]];
        if (!object->is_function[order[i]])
            continue;
        end += (size_t)GAP_UNIT * random_below(random, GAP_CHOICES);
        object->places[order[i]] =
            round_up(end, section->sh_addralign > 0 ? section->sh_addralign : 1);
        end = object->places[order[i]] + section->sh_size;
    }
    object->code_size = round_up(end, FILE_ALIGNMENT);
    free(order);
}

/* The first function's section becomes that of all. The others' are struck out. */
static void join_code(struct object *object)
{
    object->code = allocate_zeroed(object->code_size, 1);
    for (size_t i = 0; i < object->section_count; i++) {
        if (!object->is_function[i])
            continue;
        section_header *section = &object->sections[i];
        memcpy(object->code + object->places[i], object->bytes + section->sh_offset,
               section->sh_size);
        if (object->joined == 0) {
            object->joined = i;
            section->sh_offset = round_up(object->size, FILE_ALIGNMENT);
            section->sh_size = object->code_size;
            continue;
        }
        section_header *joined = &object->sections[object->joined];
        if (joined->sh_addralign < section->sh_addralign)
            joined->sh_addralign = section->sh_addralign;
        *section = (section_header){.sh_type = SHT_NULL};
    }
}

static void join_relocations(struct object *object)
{
    object->relocations = allocate_zeroed(object->size, 1);
    section_header *joined = NULL;
    for (size_t i = 0; i < object->section_count; i++) {
        section_header *section = &object->sections[i];
        const bool has_relocations = section->sh_type == SHT_RELA || section->sh_type == SHT_REL;
        if (!has_relocations || !object->is_function[section->sh_info])
            continue;
        char *moved = object->relocations + object->relocations_size;
        memcpy(moved, object->bytes + section->sh_offset, section->sh_size);
        for (size_t at = 0; at < section->sh_size; at += section->sh_entsize)
            ((relocation *)(void *)(moved + at))->r_offset += object->places[section->sh_info];
        object->relocations_size += section->sh_size;
        if (joined == NULL)
            joined = section;
        else
            *section = (section_header){.sh_type = SHT_NULL};
    }
    if (joined == NULL)
        return;
    joined->sh_info = (uint32_t)object->joined;
    joined->sh_offset = round_up(object->size, FILE_ALIGNMENT) + object->code_size;
    joined->sh_size = object->relocations_size;
}

/* The symbol of a function's section becomes a plain label, where that function now starts. */
static void move_symbols(const struct object *object, const section_header *table)
{
    symbol *symbols = (void *)(object->bytes + table->sh_offset);
    for (symbol *one = symbols; one < symbols + table->sh_size / sizeof *one; one++) {
        if (one->st_shndx >= object->section_count || !object->is_function[one->st_shndx])
            continue;
        one->st_value += object->places[one->st_shndx];
        one->st_shndx = (uint16_t)object->joined;
        if (ELF64_ST_TYPE(one->st_info) == STT_SECTION)
            one->st_info = ELF64_ST_INFO(STB_LOCAL, STT_NOTYPE);
    }
}

static bool write_object(const struct object *object, const char *path)
{
    unlink(path); /* some file systems flush a file that is cut and written again */
    FILE *file = fopen(path, "we");
    if (file == NULL)
        return false;
    fwrite(object->bytes, 1, object->size, file);
    fseek(file, (long)round_up(object->size, FILE_ALIGNMENT), SEEK_SET);
    fwrite(object->code, 1, object->code_size, file);
    fwrite(object->relocations, 1, object->relocations_size, file);
    const bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

static const char *shuffle_mapped(struct object *object, const char *to, uint64_t *random)
{
    if (find_functions(object) == 0)
        return "the compiler did not keep the functions apart";
    place_functions(object, random);
    join_code(object);
    join_relocations(object);
    for (size_t i = 0; i < object->section_count; i++)
        if (object->sections[i].sh_type == SHT_SYMTAB)
            move_symbols(object, &object->sections[i]);
    return write_object(object, to) ? NULL
                                    : text_of("%s cannot be written: %s", to, strerror(errno));
}

const char *shuffle_functions(const char *from, const char *to, uint64_t *random)
{
    struct object object = {0};
    if (!map_object(&object, from))
        return text_of("%s cannot be read: %s", from, strerror(errno));
    const char *failure = shuffle_mapped(&object, to, random);
    munmap(object.bytes, object.size);
    free(object.is_function);
    free(object.places);
    free(object.code);
    free(object.relocations);
    return failure;
}
