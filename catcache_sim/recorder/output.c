#include "recorder/output.h"

#include "input/trace/format.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "recorder/shorthand.h"

#include <fcntl.h>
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

bool output_open(const char *directory)
{
    char path[MAXPGPATH];
    snprintf(path, sizeof path, "%s/%ld-%d.trace", directory, (long)MyStartTime, MyProcPid);
    file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    is_recording = file >= 0;
    return is_recording;
}

/* A file that was removed is no longer wanted. */
static bool flush(void)
{
    const int users_errno = errno;
    struct stat status;
    const bool is_whole = fstat(file, &status) == 0 && status.st_nlink > 0 &&
                          pwrite(file, buffer, length, written) == (ssize_t)length;
    if (is_whole)
        written += (off_t)length;
    length = whole_length = 0;
    errno = users_errno;
    return is_whole;
}

void stop_recording(const char *reason)
{
    if (!is_recording)
        return;
    is_recording = false;
    const int users_errno = errno;
    length = whole_length;
    if (!flush())
        reason = "a write failed";
    if (reason != NULL && ftruncate(file, written) == 0 && lseek(file, written, SEEK_SET) >= 0)
        dprintf(file, TRACE_INCOMPLETE "\t%s\n", reason);
    close(file);
    free(buffer);
    buffer = NULL;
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
    if (is_recording && length >= FLUSH_BYTES && !flush())
        stop_recording("a write failed");
}
