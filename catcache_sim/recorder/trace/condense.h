/*
 * Joins the traces of backends into one recording, in the form in which workers play it.
 *
 * Nearly all events are hits that repeat an earlier one. So the records are the events without
 * those repeats, and the dataset's sequence lists every event as the number of its record. Nothing
 * is lost, an event takes four bytes, and a worker has few records to translate.
 */
#ifndef RECORDER_TRACE_CONDENSE_H
#define RECORDER_TRACE_CONDENSE_H

#include "recorder/trace/trace.h"

enum {
    MOST_RECORDING_EVENTS = 200000000
};

/*
 * Adds an EVENT_START and then the trace's events. A list's members get records, and no place in
 * the sequence. Returns false if the recording has passed a limit.
 */
bool condense_trace(struct dataset *recording, const struct dataset *trace);

#endif
