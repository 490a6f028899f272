/* Names each reason for JSON, and words it for text. */
#include "api/games/ignored_moves.h"

#include "api/reply/prose.h"

static const char *const reason_names[] = {
    [MS_IGNORED_ALREADY_OPEN] = "already_open",
    [MS_IGNORED_MARKED] = "marked",
    [MS_IGNORED_ALREADY_MARKED] = "already_marked",
    [MS_IGNORED_NO_MARK] = "no_mark",
    [MS_IGNORED_NOT_OPEN] = "not_open",
    [MS_IGNORED_NOTHING_TO_OPEN] = "nothing_to_open",
    [MS_IGNORED_WRONG_FLAG_COUNT] = "wrong_flag_count",
};

void ms_put_ignored_json(ms_buffer *out, const ms_ignored *ignored) {
    if (ignored->count == 0)
        return;
    ms_put(out, ",\"ignored\":[");
    for (uint32_t i = 0; i < ms_ignored_listed_count(ignored); i++) {
        ms_put(out, i > 0 ? ",{\"index\":" : "{\"index\":");
        ms_put_number(out, ignored->listed[i].index);
        ms_put(out, ",\"reason\":\"");
        ms_put(out, reason_names[ignored->listed[i].reason]);
        ms_put(out, "\"}");
    }
    ms_put(out, "]");
}

static void put_reason(ms_buffer *out, ms_grid grid, const ms_ignored_move *move) {
    const char *mark = move->symbol == MS_SYMBOL_FLAG ? "a flag" : "a question mark";
    ms_put_format(out, "%s ", ms_phrase_cell(grid, move->cell).text);
    switch ((ms_ignored_reason)move->reason) {
    case MS_IGNORED_ALREADY_OPEN:
        ms_put(out, "is already open.\n");
        break;
    case MS_IGNORED_MARKED:
        ms_put_format(out, "has %s. mark=none clears it.\n", mark);
        break;
    case MS_IGNORED_ALREADY_MARKED:
        ms_put_format(out, "already has %s. mark=none clears it.\n", mark);
        break;
    case MS_IGNORED_NO_MARK:
        ms_put(out, "has no mark to clear.\n");
        break;
    case MS_IGNORED_NOT_OPEN:
        ms_put(out, "is hidden, but a chord needs an open number.\n");
        break;
    case MS_IGNORED_NOTHING_TO_OPEN:
        ms_put(out, "has no hidden, unmarked neighbour.\n");
        break;
    case MS_IGNORED_WRONG_FLAG_COUNT:
        ms_put_format(out, "has %d flag%s around it, but a chord needs %c.\n", move->flags,
                      move->flags == 1 ? "" : "s", move->symbol);
        break;
    }
}

/* pasted/view.c knows the end of the board by the first two words. */
void ms_put_ignored_text(ms_buffer *out, const ms_ignored *ignored, ms_grid grid,
                         size_t move_count) {
    if (ignored->count == 0)
        return;
    if (move_count == 1) {
        ms_put(out, "Nothing changed: ");
        put_reason(out, grid, &ignored->listed[0]);
        return;
    }
    const uint32_t listed = ms_ignored_listed_count(ignored);
    ms_put_format(out, "Nothing changed in %u of the %zu moves.", ignored->count, move_count);
    if (listed < ignored->count)
        ms_put_format(out, " These are the first %u.", listed);
    ms_put(out, "\n");
    for (uint32_t i = 0; i < listed; i++) {
        ms_put_format(out, "  moves[%u]: ", ignored->listed[i].index);
        put_reason(out, grid, &ignored->listed[i]);
    }
}
