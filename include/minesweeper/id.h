/* The own id of a game or a challenge: 128 bits that nobody can guess, written as 32 hexadecimal
 * digits. An id is a right (rights.h), so a log shows only its first MS_ID_LOGGED digits. */
#ifndef MINESWEEPER_ID_H
#define MINESWEEPER_ID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MS_ID_BYTES = 16,
    MS_ID_LENGTH = 2 * MS_ID_BYTES,
    MS_ID_LOGGED = 6,
};

typedef struct {
    uint8_t bytes[MS_ID_BYTES];
} ms_id;

/* Reads an id, whose letters may be in either case. Returns false if `text` is not one. */
bool ms_id_parse(const char *text, size_t length, ms_id *id);

void ms_id_format(const ms_id *id, char text[MS_ID_LENGTH + 1]);

/* The same two for any `size` bytes, which take twice as many digits. */
bool ms_hex_parse(const char *text, size_t length, uint8_t *bytes, size_t size);
void ms_hex_format(const uint8_t *bytes, size_t size, char *text);

#endif
