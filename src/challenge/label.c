/* Names and titles: trimming them, judging them and comparing them. */
#include <utf8proc.h>

#include "minesweeper/challenge.h"

int32_t ms_label_take_character(const char **next, const char *end) {
    utf8proc_int32_t character;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)*next, end - *next, &character);
    *next += length > 0 ? length : 1;
    return length > 0 ? character : -1;
}

static bool is_separator(utf8proc_category_t category) {
    return category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

/* Unicode's white space, and two invisible characters that come along with pasted text: the
 * zero-width space and the byte order mark. */
static bool is_space(int32_t c) {
    const utf8proc_category_t category = utf8proc_category(c);
    return category == UTF8PROC_CATEGORY_ZS || is_separator(category) || (c >= '\t' && c <= '\r') ||
           c == 0x85 || c == 0x200B || c == 0xFEFF;
}

static bool is_control(int32_t c) {
    const utf8proc_category_t category = utf8proc_category(c);
    return category == UTF8PROC_CATEGORY_CC || is_separator(category);
}

/* What a font draws as nothing. That includes the blank of Braille, and the part of plane 14 that
 * Unicode has reserved for such characters, of which utf8proc knows only those that are assigned.
 */
static bool is_invisible(int32_t c) {
    const utf8proc_property_t *property = utf8proc_get_property(c);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CF || c == 0x2800 ||
           (c >= 0xE0000 && c <= 0xE0FFF);
}

ms_label ms_label_trim(ms_label label) {
    ms_label trimmed = {label.text, 0};
    for (size_t at = 0; at < label.length;) {
        const char *start = label.text + at;
        const char *next = start;
        const bool is_text = !is_space(ms_label_take_character(&next, label.text + label.length));
        at = (size_t)(next - label.text);
        if (is_text && trimmed.length == 0)
            trimmed.text = start;
        if (is_text)
            trimmed.length = (size_t)(next - trimmed.text);
    }
    return trimmed;
}

ms_label_fault ms_label_clean(ms_label *label, size_t max_characters) {
    *label = ms_label_trim(*label);
    if (label->length == 0)
        return MS_LABEL_EMPTY;

    size_t characters = 0;
    bool shows = false;
    const char *end = label->text + label->length;
    for (const char *next = label->text; next < end; characters++) {
        const int32_t character = ms_label_take_character(&next, end);
        if (character < 0)
            return MS_LABEL_NOT_UTF8;
        if (is_control(character))
            return MS_LABEL_HAS_CONTROL;
        shows |= !is_space(character) && !is_invisible(character);
    }
    if (!shows)
        return MS_LABEL_INVISIBLE;
    return characters > max_characters ? MS_LABEL_TOO_LONG : MS_LABEL_OK;
}

/* Labels are compared *folded*: with Unicode's case folding and compatibility decomposition,
 * without ignorable characters, and with one plain space between words. Decomposition sorts the
 * marks on a letter, so a label is folded a *cluster* at a time, which is a character and the marks
 * after it. Most comparisons are then settled after one or two clusters. */
enum {
    MAX_CLUSTER = MS_MAX_NAME_CHARACTERS,
    MAX_EXPANSION = 18, /* No character decomposes into more. */
    /* Only this much of a folded label counts, which bounds the work on a few ligatures. */
    MAX_COMPARED = 4 * MS_MAX_NAME_CHARACTERS,
    END = -1,
};

typedef struct {
    const char *next;
    const char *end;
    bool has_begun;
    utf8proc_ssize_t taken;
    utf8proc_ssize_t count;
    utf8proc_int32_t *cluster;
} folding;

/* Some modifier letters decompose into marks, and an ignorable character may stand between two. */
static bool continues_cluster(int32_t c) {
    const utf8proc_property_t *property = utf8proc_get_property(c);
    return property->combining_class != 0 || property->ignorable ||
           property->category == UTF8PROC_CATEGORY_MN || property->category == UTF8PROC_CATEGORY_LM;
}

static void fold_cluster(folding *self) {
    const char *start = self->next;
    (void)ms_label_take_character(&self->next, self->end);
    for (int length = 1; length < MAX_CLUSTER && self->next < self->end; length++) {
        const char *after = self->next;
        if (!continues_cluster(ms_label_take_character(&after, self->end)))
            break;
        self->next = after;
    }
    self->taken = 0;
    self->count = utf8proc_decompose((const uint8_t *)start, self->next - start, self->cluster,
                                     (long)MAX_CLUSTER * MAX_EXPANSION,
                                     UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE |
                                         UTF8PROC_IGNORE);
}

static int32_t take_folded(folding *self) {
    for (bool after_space = false;; after_space = true, self->taken++) {
        while (self->taken >= self->count) {
            if (self->next == self->end)
                return END;
            fold_cluster(self);
        }
        if (is_space(self->cluster[self->taken]))
            continue;
        if (after_space && self->has_begun)
            return ' ';
        self->has_begun = true;
        return self->cluster[self->taken++];
    }
}

int ms_label_compare(ms_label a, ms_label b) {
    utf8proc_int32_t clusters[2][MAX_CLUSTER * MAX_EXPANSION];
    folding first = {a.text, a.text + a.length, .cluster = clusters[0]};
    folding second = {b.text, b.text + b.length, .cluster = clusters[1]};
    for (int i = 0; i < MAX_COMPARED; i++) {
        const int32_t character = take_folded(&first);
        const int32_t difference = character - take_folded(&second);
        if (difference != 0 || character == END)
            return difference;
    }
    return 0;
}
