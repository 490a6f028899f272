/* Writes moves to a game's log and reads them back. history.h describes the log. */
#include "game/history.h"

#include <stdlib.h>

#include "game/array.h"
#include "game/board.h"

enum {
    CHECKPOINT_EVERY = 64,
    LONGEST_MOVE = 10 + 4 + 1 + 3, /* A 64-bit time, its cell and kind, and two counts. */
    HAS_UNSEEN = 16,               /* The kind lies below this bit, and the cell above it. */
    CELL_SHIFT = 5,
    REVEAL_KIND = 0,
    BATCHED = 0, /* In place of a wait. */
};

/* There are nine kinds of move, counting each change from one mark to another. */
static const struct {
    ms_action action;
    ms_mark mark;
    ms_mark previous_mark;
} kinds[] = {
    [REVEAL_KIND] = {MS_ACTION_REVEAL, MS_MARK_NONE, MS_MARK_NONE},
    {MS_ACTION_CHORD, MS_MARK_NONE, MS_MARK_NONE},
    {MS_ACTION_FLAG, MS_MARK_FLAG, MS_MARK_NONE},
    {MS_ACTION_FLAG, MS_MARK_FLAG, MS_MARK_QUESTION},
    {MS_ACTION_FLAG, MS_MARK_QUESTION, MS_MARK_NONE},
    {MS_ACTION_FLAG, MS_MARK_QUESTION, MS_MARK_FLAG},
    {MS_ACTION_FLAG, MS_MARK_NONE, MS_MARK_FLAG},
    {MS_ACTION_FLAG, MS_MARK_NONE, MS_MARK_QUESTION},
    {MS_ACTION_RESIGN, MS_MARK_NONE, MS_MARK_NONE},
};

void ms_history_init(ms_history *history, uint32_t board_cells) {
    *history = (ms_history){.opened.board_cells = board_cells};
}

void ms_history_close(ms_history *history) {
    free(history->checkpoints);
    free(history->log);
    free(history->opened.items);
}

/* The copy has the same spare room, so ms_history_most_growth holds for both. */
bool ms_history_copy(ms_history *copy, const ms_history *history) {
    const ms_cell_list *opened = &history->opened;
    *copy = *history;
    copy->checkpoints = ms_array_copy(history->checkpoints, sizeof(ms_history_sums),
                                      &copy->checkpoint_capacity, history->checkpoint_capacity);
    copy->log = ms_array_copy(history->log, 1, &copy->log_capacity, history->log_capacity);
    copy->opened.items = ms_array_copy(opened->items, ms_cell_list_item_size(opened),
                                       &copy->opened.capacity, opened->capacity);
    return ms_history_bytes(copy) == ms_history_bytes(history);
}

/* The room that is made when `count` checkpoints, or a log of `size` bytes, no longer fit. */
static uint32_t checkpoint_room(uint32_t count) {
    return count + count / 8;
}

static uint32_t log_room(uint32_t size) {
    return size + size / 8 + 32;
}

bool ms_history_reserve(ms_history *history) {
    const uint32_t checkpoints = (history->latest.version + 1) / CHECKPOINT_EVERY;
    if (checkpoints > history->checkpoint_capacity)
        history->checkpoints =
            ms_array_resize(history->checkpoints, sizeof(ms_history_sums),
                            &history->checkpoint_capacity, checkpoint_room(checkpoints));
    const uint32_t log_size = history->latest.log_size + LONGEST_MOVE;
    if (log_size > history->log_capacity)
        history->log = ms_array_resize(history->log, 1, &history->log_capacity, log_room(log_size));
    return checkpoints <= history->checkpoint_capacity && log_size <= history->log_capacity;
}

/* Seven bits a byte, lowest first. The top bit says that more follow. */
static uint8_t *put_number(uint8_t *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *out++ = (uint8_t)(number | 0x80);
    *out++ = (uint8_t)number;
    return out;
}

static inline uint64_t take_number(const uint8_t *log, uint32_t *offset) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = log[(*offset)++];
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

/* Adds the next move to `sums`, and returns its kind. */
static inline unsigned read_move(const ms_history *history, ms_history_sums *sums, uint32_t *cell) {
    const uint64_t wait = take_number(history->log, &sums->log_size);
    const bool plain = wait & 1;
    if (wait >> 1 != BATCHED) {
        sums->elapsed_ms += (int64_t)(wait >> 1) - 1;
        sums->seen = sums->version;
    }
    sums->version++;
    if (plain) {
        *cell = ms_cell_list_at(&history->opened, sums->opened++);
        return REVEAL_KIND;
    }

    const uint32_t head = (uint32_t)take_number(history->log, &sums->log_size);
    const unsigned kind = head % HAS_UNSEEN;
    *cell = head >> CELL_SHIFT;
    if (head & HAS_UNSEEN)
        sums->seen -= history->log[sums->log_size++];
    if (ms_action_opens_cells(kinds[kind].action))
        sums->opened += (uint32_t)take_number(history->log, &sums->log_size);
    sums->flags += kinds[kind].mark == MS_MARK_FLAG;
    sums->flags -= kinds[kind].previous_mark == MS_MARK_FLAG;
    return kind;
}

ms_move ms_history_next(const ms_history *history, ms_history_sums *sums) {
    uint32_t cell;
    const unsigned kind = read_move(history, sums, &cell);
    return (ms_move){kinds[kind].action, kinds[kind].mark, cell};
}

static uint32_t count_unseen(const ms_history_sums *latest, uint32_t seen) {
    if (seen >= latest->version)
        return 0;
    const uint32_t unseen = latest->version - (seen > latest->seen ? seen : latest->seen);
    return unseen < MS_MAX_UNSEEN ? unseen : MS_MAX_UNSEEN;
}

void ms_history_append(ms_history *history, ms_move move, ms_mark previous_mark, int64_t elapsed_ms,
                       bool batched, uint32_t seen) {
    unsigned kind = 0;
    while (kinds[kind].action != move.action || kinds[kind].mark != move.mark ||
           kinds[kind].previous_mark != previous_mark)
        kind++;

    ms_history_sums *latest = &history->latest;
    const uint32_t opened = history->opened.count - latest->opened;
    const uint64_t waited = (uint64_t)(elapsed_ms - latest->elapsed_ms);
    batched &= waited == 0 && (seen == MS_SEEN_UNSTATED || seen <= latest->seen);
    const uint32_t unseen = batched ? 0 : count_unseen(latest, seen);
    const bool plain = kind == REVEAL_KIND && opened == 1 && unseen == 0;
    const uint64_t wait = (batched ? BATCHED : waited + 1) << 1 | plain;
    uint8_t *out = put_number(&history->log[latest->log_size], wait);
    if (!plain) {
        out = put_number(out, move.cell << CELL_SHIFT | (unseen > 0 ? HAS_UNSEEN : 0U) | kind);
        if (unseen > 0)
            *out++ = (uint8_t)unseen;
        if (ms_action_opens_cells(move.action))
            put_number(out, opened);
    }

    ms_history_next(history, latest);
    if (latest->version % CHECKPOINT_EVERY == 0)
        history->checkpoints[latest->version / CHECKPOINT_EVERY - 1] = *latest;
}

ms_history_sums ms_history_sums_at(const ms_history *history, uint32_t version) {
    if (version == history->latest.version)
        return history->latest;
    const uint32_t passed = version / CHECKPOINT_EVERY;
    ms_history_sums sums = passed > 0 ? history->checkpoints[passed - 1] : (ms_history_sums){0};
    uint32_t cell;
    while (sums.version < version)
        read_move(history, &sums, &cell);
    return sums;
}

bool ms_history_is_batched(const ms_history *history, uint32_t version) {
    uint32_t offset = ms_history_sums_at(history, version - 1).log_size;
    return take_number(history->log, &offset) >> 1 == BATCHED;
}

void ms_history_rewind(const ms_history *history, uint32_t version, uint32_t first, uint32_t count,
                       uint8_t *cells) {
    /* Cover each cell that has opened since. It had no mark then, or it would not have opened. For
     * a cell before `first`, the subtraction wraps around to a place past `count`. */
    ms_history_sums sums = ms_history_sums_at(history, version);
    const ms_cell_list opened = history->opened; /* A copy can stay in registers. */
    for (uint32_t i = sums.opened; i < opened.count; i++) {
        const uint32_t place = ms_cell_list_at(&opened, i) - first;
        if (place < count)
            cells[place] = ms_cell_with_cover(cells[place], MS_MARK_NONE);
    }
    /* Undo each change of mark with an exclusive or. That works in any order, so the log can be
     * read forwards. */
    while (sums.version < history->latest.version) {
        uint32_t cell;
        const unsigned kind = read_move(history, &sums, &cell);
        const unsigned change = kinds[kind].mark ^ kinds[kind].previous_mark;
        if (cell - first < count)
            cells[cell - first] ^= (uint8_t)(change << MS_CELL_COVER_SHIFT);
    }
}

void ms_history_truncate(ms_history *history, uint32_t version) {
    history->latest = ms_history_sums_at(history, version);
    history->checkpoints =
        ms_array_resize(history->checkpoints, sizeof(ms_history_sums),
                        &history->checkpoint_capacity, version / CHECKPOINT_EVERY);
    history->log =
        ms_array_resize(history->log, 1, &history->log_capacity, history->latest.log_size);
    ms_cell_list_truncate(&history->opened, history->latest.opened);
}

size_t ms_history_bytes(const ms_history *history) {
    return history->checkpoint_capacity * sizeof(ms_history_sums) + history->log_capacity +
           history->opened.capacity * ms_cell_list_item_size(&history->opened);
}

size_t ms_history_most_growth(const ms_history *history, uint32_t moves, bool opens) {
    const ms_cell_list *opened = &history->opened;
    const uint32_t checkpoints = (history->latest.version + moves) / CHECKPOINT_EVERY;
    const uint32_t log_size = history->latest.log_size + moves * LONGEST_MOVE;
    size_t growth = 0;
    if (opens)
        growth += (opened->board_cells - opened->capacity) * ms_cell_list_item_size(opened);
    if (checkpoints > history->checkpoint_capacity)
        growth += (checkpoint_room(checkpoints) - history->checkpoint_capacity) *
                  sizeof *history->checkpoints;
    if (log_size > history->log_capacity)
        growth += log_room(log_size) - history->log_capacity;
    return growth;
}
