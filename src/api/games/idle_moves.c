/* Finds the reason from the board as the player sees it, so it gives no mine away. */
#include "api/games/idle_moves.h"

#include <ctype.h>

#include "api/reply/prose.h"

static char symbol_at(const ms_game *game, uint32_t version, uint32_t cell) {
    char symbol;
    ms_game_draw(game, version, cell, 1, &symbol);
    return symbol;
}

static void put_idle_chord(ms_buffer *out, const ms_game *game, uint32_t version, uint32_t cell) {
    uint32_t neighbours[MS_MAX_NEIGHBOURS];
    int flags = 0;
    int hidden = 0;
    for (unsigned i = ms_grid_neighbours(ms_game_settings(game)->grid, cell, neighbours);
         i-- > 0;) {
        const char symbol = symbol_at(game, version, neighbours[i]);
        flags += symbol == MS_SYMBOL_FLAG;
        hidden += symbol == MS_SYMBOL_HIDDEN;
    }
    const int number = symbol_at(game, version, cell) - '0';
    if (hidden == 0)
        ms_put(out, "has no hidden, unmarked neighbour.");
    else
        ms_put_format(out, "has %d flag%s around it, but a chord needs %d.", flags,
                      flags == 1 ? "" : "s", number);
}

static void put_reason(ms_buffer *out, const ms_game *game, uint32_t version, ms_move move) {
    const char symbol = symbol_at(game, version, move.cell);
    const bool open = isdigit((unsigned char)symbol);
    const char *mark = symbol == MS_SYMBOL_FLAG       ? "a flag"
                       : symbol == MS_SYMBOL_QUESTION ? "a question mark"
                                                      : NULL;
    ms_put_format(out, "%s ", ms_phrase_cell(ms_game_settings(game)->grid, move.cell).text);
    if (move.action == MS_ACTION_CHORD && open)
        put_idle_chord(out, game, version, move.cell);
    else if (move.action == MS_ACTION_CHORD)
        ms_put(out, "is hidden, but a chord needs an open number.");
    else if (open)
        ms_put(out, "is already open.");
    else if (!mark)
        ms_put(out, "has no mark to clear.");
    else
        ms_put_format(out, "%s %s. mark=none clears it.",
                      move.action == MS_ACTION_FLAG ? "already has" : "has", mark);
}

/* pasted.c knows the end of the board by the first two words. */
void ms_put_idle_moves(ms_buffer *out, const ms_game *game, const ms_batch *batch,
                       const ms_batch_outcome *outcome) {
    const size_t idle = outcome->reached - (outcome->after.version - outcome->before.version);
    if (batch->count == 0) {
        ms_put(out, "Nothing changed: the batch has no moves.\n");
    } else if (idle > 0 && batch->count > 1) {
        ms_put_format(out, "Nothing changed in %zu of the %zu moves.\n", idle, batch->count);
    } else if (idle > 0) {
        ms_put(out, "Nothing changed: ");
        put_reason(out, game, outcome->after.version, batch->moves[0]);
        ms_put(out, "\n");
    }
}
