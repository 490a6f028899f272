/* Names and titles: trimming them, judging them and comparing them. */
#include "minesweeper/challenge.h"

int32_t ms_label_take_character(const char **next, const char *end) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t) * *next;
    ++*next;
    if (lead < 0x80)
        return lead;
    const int following = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (following == 0 || lead > 0xF4 || end - *next < following)
        return -1;

    int32_t character = lead & 0x3F >> following;
    for (int i = 0; i < following; i++, ++*next) {
        if ((**next & 0xC0) != 0x80)
            return -1;
        character = character << 6 | (**next & 0x3F);
    }
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character < least[following] || character > 0x10FFFF || surrogate ? -1 : character;
}

/* Unicode's white space, and two invisible characters that come along with pasted text: the
 * zero-width space and the byte order mark. */
static bool is_space(int32_t c) {
    return (c >= '\t' && c <= '\r') || c == ' ' || c == 0x85 || c == 0xA0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200B) || c == 0x2028 || c == 0x2029 || c == 0x202F ||
           c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

static bool is_control(int32_t c) {
    return c < ' ' || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029;
}

/* Unicode's default ignorable characters, which a font draws as nothing, and the blank of Braille.
 */
static bool is_invisible(int32_t c) {
    static const int32_t ranges[][2] = {
        {0xAD, 0xAD},       {0x34F, 0x34F},   {0x61C, 0x61C},     {0x115F, 0x1160},
        {0x17B4, 0x17B5},   {0x180B, 0x180F}, {0x200B, 0x200F},   {0x202A, 0x202E},
        {0x2060, 0x206F},   {0x2800, 0x2800}, {0x3164, 0x3164},   {0xFE00, 0xFE0F},
        {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFFB}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
        {0xE0000, 0xE0FFF},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && c >= ranges[i][0]; i++) {
        if (c <= ranges[i][1])
            return true;
    }
    return false;
}

/* False where the label is not UTF-8. */
static bool trim(ms_label *label) {
    ms_label trimmed = {label->text, 0};
    const char *end = label->text + label->length;
    for (const char *next = label->text; next < end;) {
        const char *start = next;
        const int32_t character = ms_label_take_character(&next, end);
        if (character < 0)
            return false;
        if (is_space(character))
            continue;
        if (trimmed.length == 0)
            trimmed.text = start;
        trimmed.length = (size_t)(next - trimmed.text);
    }
    *label = trimmed;
    return true;
}

ms_label_fault ms_label_clean(ms_label *label, size_t max_characters) {
    if (label->length > 0 && !trim(label))
        return MS_LABEL_NOT_UTF8;
    if (label->length == 0)
        return MS_LABEL_EMPTY;

    size_t characters = 0;
    bool shows = false;
    const char *end = label->text + label->length;
    for (const char *next = label->text; next < end; characters++) {
        const int32_t character = ms_label_take_character(&next, end);
        if (is_control(character))
            return MS_LABEL_HAS_CONTROL;
        shows |= !is_space(character) && !is_invisible(character);
    }
    if (!shows)
        return MS_LABEL_INVISIBLE;
    return characters > max_characters ? MS_LABEL_TOO_LONG : MS_LABEL_OK;
}

static int lower_case(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (uint8_t)byte;
}

int ms_label_compare(ms_label a, ms_label b) {
    for (size_t i = 0; i < a.length && i < b.length; i++) {
        const int difference = lower_case(a.text[i]) - lower_case(b.text[i]);
        if (difference != 0)
            return difference;
    }
    return (a.length > b.length) - (a.length < b.length);
}
