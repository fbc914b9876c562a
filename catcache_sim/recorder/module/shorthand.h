/*
 * Most lines of a trace are hits that it has had before, and writing them out would double the
 * recorder's cost. So for `record`, which spells them out again, they are abbreviated: a line that
 * starts with KEEP and a slot's number is kept in that slot, and REPEAT with the number repeats it.
 */
#ifndef RECORDER_MODULE_SHORTHAND_H
#define RECORDER_MODULE_SHORTHAND_H

enum {
    SHORTHAND_KEEP = '+',
    SHORTHAND_REPEAT = '=',
    SHORTHAND_DIGITS = 3, /* hexadecimal */
    SHORTHAND_SLOT_BITS = 10,
    SHORTHAND_SLOTS = 1 << SHORTHAND_SLOT_BITS
};

#endif
