/* Walks a request's moves and the recorded moves side by side. repeats.h gives the rule. */
#include "game/repeats.h"

static bool changes_nothing(const ms_board *board, ms_move move) {
    uint32_t targets[MS_MAX_NEIGHBOURS];
    if (ms_action_opens_cells(move.action))
        return ms_board_targets(board, move, targets) == 0;
    const unsigned cover = ms_cell_cover(board->cells[move.cell]);
    return move.action == MS_ACTION_FLAG && (cover == MS_CELL_OPEN || cover == move.mark);
}

static bool is_same_move(ms_move a, ms_move b) {
    return a.action == b.action && a.cell == b.cell &&
           (a.action != MS_ACTION_FLAG || a.mark == b.mark);
}

/* Shows on the board the recorded move that follows `sums`, and adds it to them. */
static ms_move redo_next(ms_board *board, const ms_history *history, ms_history_sums *sums) {
    const uint32_t first_opened = sums->opened;
    const ms_move move = ms_history_next(history, sums);
    if (move.action == MS_ACTION_FLAG)
        board->cells[move.cell] = ms_cell_with_cover(board->cells[move.cell], move.mark);
    for (uint32_t i = first_opened; i < sums->opened; i++) {
        const uint32_t cell = ms_cell_list_at(&history->opened, i);
        board->cells[cell] = ms_cell_with_cover(board->cells[cell], MS_CELL_OPEN);
    }
    return move;
}

/* The first move that has no place yet, if it may have one at `version`. */
static const ms_move *next_to_place(const ms_resent *resent, const ms_repeats *found,
                                    uint32_t version) {
    const size_t index = found->count;
    return index < resent->count && resent->seen[index] <= version ? &resent->moves[index] : NULL;
}

/* Whether a reveal or a chord was chosen while no cell was open. */
static bool has_first_click(const ms_history *history, const ms_resent *resent) {
    uint32_t earliest = history->latest.version;
    for (size_t i = 0; i < resent->count; i++) {
        if (ms_action_opens_cells(resent->moves[i].action) && resent->seen[i] < earliest)
            earliest = resent->seen[i];
    }
    return ms_history_sums_at(history, earliest).opened == 0;
}

ms_result ms_find_repeats(ms_board *board, const ms_history *history, const ms_resent *resent,
                          ms_repeats *found) {
    bool opened_by_other = history->latest.opened > 0;
    ms_history_rewind(history, resent->since, 0, ms_grid_cells(board->grid), board->cells);
    ms_history_sums sums = ms_history_sums_at(history, resent->since);
    while (sums.version < history->latest.version) {
        const ms_history_sums before = sums;
        const ms_move *move = next_to_place(resent, found, before.version);
        if (move && changes_nothing(board, *move)) {
            found->count++;
            found->next_since = before.version;
            continue;
        }
        const ms_move recorded = redo_next(board, history, &sums);
        if (move && is_same_move(*move, recorded)) {
            found->count++;
            found->next_since = sums.version;
            ms_version_range_extend(&found->own, before.version, sums.version);
            if (before.opened == 0 && sums.opened > 0)
                opened_by_other = false;
        }
    }
    return opened_by_other && has_first_click(history, resent) ? MS_VERSION_CONFLICT : MS_OK;
}
