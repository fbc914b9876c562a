#include "support/options/arguments.h"
#include "layout/namedatalen.h"

#include <stdlib.h>
#include <string.h>

const struct option_info option_table[] = {
#define OPTION(identifier, name, letter, argument, help) {name, letter, argument, help},
#include "support/options/options.def"
#undef OPTION
};

const char *option_text(const struct arguments *arguments, enum option_id option,
                        const char *otherwise)
{
    const struct words *values = &arguments->values[option];
    return values->count > 0 ? values->items[values->count - 1] : otherwise;
}

uint32_t option_whole(const struct arguments *arguments, enum option_id option, uint32_t least,
                      uint32_t most, uint32_t otherwise)
{
    const char *digits = option_text(arguments, option, NULL);
    uint64_t value = otherwise;
    if (digits != NULL && (!parse_whole(digits, most, &value) || value < least))
        fail("--%s must be a whole number from %u to %u, not \"%s\"", option_table[option].name,
             least, most, digits);
    return (uint32_t)value;
}

double option_share(const struct arguments *arguments, enum option_id option, double least,
                    double most, double otherwise)
{
    const char *number = option_text(arguments, option, NULL);
    if (number == NULL)
        return otherwise / 100;
    char *end;
    const double percent = strtod(number, &end);
    const bool is_number = end != number && (*end == '\0' || strcmp(end, "%") == 0);
    if (!is_number || !(percent >= least && percent <= most))
        fail("--%s must be a percentage from %g to %g, not \"%s\"", option_table[option].name,
             least, most, number);
    return percent / 100;
}

struct input_settings chosen_input_settings(const struct arguments *arguments)
{
    return (struct input_settings){
        .encoding = iconv_name_for(option_text(arguments, OPTION_ENCODING, NULL)),
        .outputs = {{option_text(arguments, OPTION_OUTPUT, NULL), option_table[OPTION_OUTPUT].name},
                    {option_text(arguments, OPTION_SAVE, NULL), option_table[OPTION_SAVE].name}}};
}

struct source open_input(const struct arguments *arguments, const char *path)
{
    const struct input_settings settings = chosen_input_settings(arguments);
    return source_from_input(&settings, path);
}

uint32_t parse_namedatalen(const char *digits)
{
    uint64_t size;
    if (!parse_whole(digits, LARGEST_NAMEDATALEN, &size) || size < SMALLEST_NAMEDATALEN)
        fail("NAMEDATALEN must be a whole number from %d to %d, not \"%s\"", SMALLEST_NAMEDATALEN,
             LARGEST_NAMEDATALEN, digits);
    return (uint32_t)size;
}

size_t chosen_sizes(const struct arguments *arguments, uint32_t sizes[MAX_SIZES])
{
    struct words given = {0};
    words_add_split(&given,
                    has_option(arguments, OPTION_NAMEDATALEN)
                        ? words_join(&arguments->values[OPTION_NAMEDATALEN], ",")
                        : "32,64,128,256,512",
                    ",");
    if (given.count == 0 || given.count > MAX_SIZES)
        fail("give from 1 to %d sizes", MAX_SIZES);
    size_t count = 0;
    for (size_t i = 0; i < given.count; i++) {
        sizes[count] = parse_namedatalen(given.items[i]);
        bool is_new = true;
        for (size_t earlier = 0; earlier < count; earlier++)
            if (sizes[earlier] == sizes[count])
                is_new = false;
        if (is_new)
            count++;
    }
    return count;
}
