/* Escapes names and titles for JSON, for spreadsheets and for terminals. */
#include "api/challenges/label_text.h"

#include "minesweeper/challenge.h"

void ms_put_label_as_json(ms_buffer *out, const char *label) {
    ms_put_char(out, '"');
    for (; *label; label++) {
        if (*label == '"' || *label == '\\')
            ms_put_char(out, '\\');
        ms_put_char(out, *label);
    }
    ms_put_char(out, '"');
}

/* A spreadsheet may pass over spaces and quotes, and one in Japanese takes full-width signs too. */
static bool starts_formula(const char *text) {
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (strncmp(text, signs[i], strlen(signs[i])) == 0)
            return true;
    }
    return false;
}

/* Where numbers have a decimal comma, a spreadsheet splits the line at each semicolon, in spite of
 * these quotes. So a cell can start there too. */
void ms_put_label_as_csv(ms_buffer *out, const char *label) {
    ms_put_char(out, '"');
    for (const char *next = label; *next; next++) {
        if ((next == label || next[-1] == ';') && starts_formula(next))
            ms_put_char(out, '\'');
        if (*next == '"')
            ms_put_char(out, '"');
        ms_put_char(out, *next);
    }
    ms_put_char(out, '"');
}

/* The embeddings, overrides and isolates of Unicode's bidirectional algorithm, and their ends. */
static bool sets_direction(int32_t c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/* The blocks that Unicode keeps for such scripts, and the right-to-left mark. */
static bool runs_right_to_left(int32_t c) {
    return (c >= 0x590 && c <= 0x8FF) || c == 0x200F || (c >= 0xFB1D && c <= 0xFDFF) ||
           (c >= 0xFE70 && c <= 0xFEFE) || (c >= 0x10800 && c <= 0x10FFF) ||
           (c >= 0x1E800 && c <= 0x1EFFF);
}

/* A terminal may take a line's direction from its first letter, and in a row of numbers that is the
 * name's. An isolate prevents that. Some terminals draw it, so only a name that needs one gets it.
 */
void ms_put_label_for_terminal(ms_buffer *out, const char *label) {
    static const char first_strong_isolate[] = {'\xe2', '\x81', '\xa8', '\0'};
    static const char end_of_isolate[] = {'\xe2', '\x81', '\xa9', '\0'};
    const char *end = label + strlen(label);
    bool isolated = false;
    for (const char *next = label; next < end;)
        isolated |= runs_right_to_left(ms_label_take_character(&next, end));

    ms_put(out, isolated ? first_strong_isolate : "");
    for (const char *next = label; next < end;) {
        const char *start = next;
        if (!sets_direction(ms_label_take_character(&next, end)))
            ms_put_bytes(out, start, (size_t)(next - start));
    }
    ms_put(out, isolated ? end_of_isolate : "");
}
