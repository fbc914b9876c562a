#include "recorder/module/output.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "recorder/module/settings.h"
#include "recorder/module/shorthand.h"
#include "recorder/trace/format.h"
#include "storage/fd.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FLUSH_BYTES = 64 << 10
};

bool is_recording;

static const char hexadecimal[] = "0123456789abcdef";

static int file = -1;
static off_t written;
static char *buffer;
static size_t length, capacity, whole_length;

/*
 * The file stays open and locked to the backend's end, which tells `record` who still runs. It also
 * gives the folder its own group, through which it reads the files.
 */
bool start_recording(void)
{
    const char *path =
        psprintf("%s/%ld-%d.trace", settings.directory, (long)MyStartTime, MyProcPid);
    file = BasicOpenFilePerm(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        if (!settings.shorthand || errno != ENOENT) /* `record` has ended */
            ereport(WARNING, (errmsg("catcache_recorder is idle: it cannot make its file: %m"),
                              errdetail_log("The file is \"%s\".", path)));
        return false;
    }
    ReserveExternalFD();
    flock(file, LOCK_EX | LOCK_NB);
    if (settings.shorthand)
        fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP);
    is_recording = true;
    return true;
}

/* A file that was removed is no longer wanted. */
static bool is_wanted(void)
{
    struct stat status;
    return fstat(file, &status) == 0 && status.st_nlink > 0;
}

static bool write_records(void)
{
    const off_t end = written + (off_t)whole_length;
    if (end / FLUSH_BYTES != written / FLUSH_BYTES && !is_wanted())
        return false;
    if (pwrite(file, buffer, whole_length, written) != (ssize_t)whole_length)
        return false;
    written = end;
    length = whole_length = 0;
    return true;
}

static void end_file(const char *reason)
{
    is_recording = false;
    if (!is_wanted())
        written = 0; /* which frees its space */
    if (ftruncate(file, written) == 0 && reason != NULL && lseek(file, written, SEEK_SET) >= 0)
        dprintf(file, TRACE_INCOMPLETE "\t%s\n", reason);
    free(buffer);
    buffer = NULL;
}

void flush_records(void)
{
    const int users_errno = errno;
    if (is_recording && whole_length > 0 && !write_records())
        end_file("a write failed");
    errno = users_errno;
}

void stop_recording(const char *reason)
{
    flush_records();
    const int users_errno = errno;
    if (is_recording)
        end_file(reason);
    errno = users_errno;
}

static bool make_room(size_t count)
{
    const size_t wanted = 2 * (length + count) + FLUSH_BYTES;
    char *larger = realloc(buffer, wanted);
    if (larger == NULL) {
        stop_recording("there was no memory");
        return false;
    }
    buffer = larger;
    capacity = wanted;
    return true;
}

static inline void put_bytes(const char *bytes, size_t count)
{
    const bool has_room = buffer != NULL && length + count <= capacity;
    if (is_recording && (has_room || make_room(count))) {
        memcpy(buffer + length, bytes, count);
        length += count;
    }
}

void put_text(const char *text)
{
    put_bytes(text, strlen(text));
}

void put_number(uint64 number)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    put_bytes(digits + first, sizeof digits - first);
}

static void put_hexadecimal(uint32 value, size_t count)
{
    char digits[8];
    for (size_t i = count; i-- > 0; value >>= 4)
        digits[i] = hexadecimal[value & 15];
    put_bytes(digits, count);
}

void put_hash(uint32 hash)
{
    put_hexadecimal(hash, 8);
}

/* A repeat is a whole line. This is the common case, so it is put in one piece. */
void put_shorthand(char mark, uint32 slot)
{
    const char line[1 + SHORTHAND_DIGITS + 1] = {
        mark, hexadecimal[slot >> 8], hexadecimal[slot >> 4 & 15], hexadecimal[slot & 15], '\n'};
    if (mark == SHORTHAND_REPEAT)
        put_bytes(line, sizeof line);
    else
        put_bytes(line, sizeof line - 1);
}

/* The file is UTF-8 whatever the database is, and no line of it ends in a space. */
void put_key_bytes(const char *bytes, size_t count)
{
    if (count == 0)
        put_text(TRACE_EMPTY_KEY);
    size_t plain = 0;
    for (size_t i = 0; i < count; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte >= 0x80 && GetDatabaseEncoding() == PG_UTF8) {
            const size_t width = (size_t)pg_utf_mblen((const unsigned char *)bytes + i);
            if (width > 1 && i + width <= count &&
                pg_utf8_islegal((const unsigned char *)bytes + i, (int)width)) {
                i += width - 1;
                continue;
            }
        }
        if (byte < ' ' || byte >= 0x7f || byte == '\\' || (byte == ' ' && i + 1 == count)) {
            put_bytes(bytes + plain, i - plain);
            put_text("\\x");
            put_hexadecimal(byte, 2);
            plain = i + 1;
        }
    }
    put_bytes(bytes + plain, count - plain);
}

void finish_record(void)
{
    whole_length = length;
    if (length >= FLUSH_BYTES)
        flush_records();
}
