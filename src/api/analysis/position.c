/* Reads a position in either of its forms, and settles its total of mines. */
#include "api/analysis/position.h"

#include "api/analysis/pasted/pasted.h"
#include "api/reply/problem.h"
#include "api/request/body.h"
#include "api/request/rows.h"

/* Turns spaces into zeros. Returns whether there were some, and no two other symbols side by side.
 */
static bool fill_spaces(ms_grid grid, char *symbols) {
    bool spaces = false;
    bool neighbours = false;
    for (uint32_t y = 0; y < grid.height; y++) {
        bool after_symbol = false;
        for (uint32_t x = 0; x < grid.width; x++, symbols++) {
            const bool space = *symbols == ' ';
            spaces |= space;
            neighbours |= after_symbol && !space;
            after_symbol = !space;
            if (space)
                *symbols = '0';
        }
    }
    return spaces && !neighbours;
}

static bool read_board(const ms_members *body, ms_sent_position *sent) {
    static const ms_alphabet alphabet = {
        .symbols = "012345678 *Ff?!X",
        .values = "012345678 *FF?**",
        .help = "0 to 8 or a space for a revealed cell and *, F, ?, ! or X for a hidden one",
    };
    const json_t *board = ms_members_get(body, "board");
    if (!json_is_array(board))
        return ms_members_refuse(body, "board",
                                 "an array of 1 to %d strings, one for each row. A position in one "
                                 "string goes in text",
                                 MS_MAX_SIDE);
    if (!ms_rows_read(body, "board", &alphabet, &sent->grid, &sent->symbols))
        return false;
    sent->looks_spaced = fill_spaces(sent->grid, sent->symbols);
    return true;
}

static bool read_text(const ms_members *body, ms_sent_position *sent) {
    const char *text = json_string_value(ms_members_get(body, "text"));
    if (!text)
        return ms_members_refuse(body, "text", "one string, with a line for each row");
    if (ms_members_get(body, "board"))
        return ms_members_refuse(body, "board", "left out where text is given");

    ms_pasted pasted;
    const bool read = ms_pasted_read(text, &pasted);
    *sent = (ms_sent_position){pasted.grid, pasted.symbols, pasted.has_mines, pasted.mines,
                               .from_text = read};
    if (!read && pasted.fault[0])
        return ms_problem(body->call->response, MS_PROBLEM_INVALID_REQUEST, "%s", pasted.fault);
    return read || ms_problem_no_memory(body->call->response);
}

static bool read_mines(const ms_members *body, ms_sent_position *sent) {
    int64_t mines = sent->has_mines ? (int64_t)sent->mines : MS_REQUIRED;
    if (!ms_members_integer(body, "mines", 0, ms_grid_cells(sent->grid), &mines))
        return false;
    if (sent->has_mines && mines != sent->mines)
        return ms_members_refuse(body, "mines", "%u to agree with text, or be left out",
                                 sent->mines);
    sent->has_mines = true;
    sent->mines = (uint32_t)mines;
    return true;
}

bool ms_position_read(ms_call *call, ms_sent_position *sent) {
    static const char *const names[] = {"board", "text", "mines", NULL};
    ms_members body;
    return ms_body_read(call, names, &body) &&
           (ms_members_get(&body, "text") ? read_text(&body, sent) : read_board(&body, sent)) &&
           read_mines(&body, sent);
}
