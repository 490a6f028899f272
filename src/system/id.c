/* Converts ids to and from their hexadecimal text. */
#include "minesweeper/id.h"

/* Returns -1 for a character that is no hexadecimal digit. It reads a table instead of comparing
 * ranges, since the processor cannot predict branches on an id's random digits. */
static int digit_value(char digit) {
    static const uint8_t value_plus_one[256] = {
        ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,
        ['6'] = 7,  ['7'] = 8,  ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12,
        ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16, ['A'] = 11, ['B'] = 12,
        ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16,
    };
    return value_plus_one[(unsigned char)digit] - 1;
}

bool ms_hex_parse(const char *text, size_t length, uint8_t *bytes, size_t size) {
    if (length != 2 * size)
        return false;
    for (size_t i = 0; i < size; i++) {
        const int high = digit_value(text[2 * i]);
        const int low = digit_value(text[2 * i + 1]);
        if (high < 0 || low < 0)
            return false;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

void ms_hex_format(const uint8_t *bytes, size_t size, char *text) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[bytes[i] >> 4];
        text[2 * i + 1] = digits[bytes[i] & 15];
    }
    text[2 * size] = '\0';
}

bool ms_id_parse(const char *text, size_t length, ms_id *id) {
    return ms_hex_parse(text, length, id->bytes, MS_ID_BYTES);
}

void ms_id_format(const ms_id *id, char text[MS_ID_LENGTH + 1]) {
    ms_hex_format(id->bytes, MS_ID_BYTES, text);
}
