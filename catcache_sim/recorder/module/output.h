/* The trace file. Nothing here raises an error: at any failure, recording just stops. */
#ifndef RECORDER_MODULE_OUTPUT_H
#define RECORDER_MODULE_OUTPUT_H

#include "postgres.h"

extern bool is_recording;

/* Makes the file, or warns. */
bool start_recording(void);

void put_text(const char *text);
void put_number(uint64 number);
void put_hash(uint32 hash);
void put_shorthand(char mark, uint32 slot);
void put_key_bytes(const char *bytes, size_t count);

/* After a line, or after a list with its members: the file only ever ends at such a place. */
void finish_record(void);

/* Only between records. What has been flushed outlives a crash of the backend. */
void flush_records(void);

/* With a reason, the trace is marked as incomplete. */
void stop_recording(const char *reason);

#endif
