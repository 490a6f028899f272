/* Encodes and decodes the records whose layout record.h describes. */
#include "store/record.h"

#include <stdlib.h>
#include <string.h>

#include "minesweeper/bytes.h"

enum {
    HAS_SETTINGS = 1,
    HAS_LAYOUT = 2,
    LAYOUT_IS_FIXED = 4,
    FORMAT_SHIFT = 4,
    DEALT_FORMAT = 3,

    NO_GUESS = 1,
    SEEDED = 2,
    GRADED = 4,
    DEALT = 8,
    RECORDED = 16,

    HEAD_SIZE = 1 + 8,
    SETTINGS_SIZE = 2 + 2 + 4 + 1 + 1 + 8,
    LOGIC_SIZE = 1,
    DEAL_SIZE = MS_ID_BYTES + 4 + 4 + 1,
    RECORDING_SIZE = 1 + 1 + 3 * 4,
    MOVE_SIZE = 4,
    MOVE_TIME_SIZE = 6,
    CHECK_SIZE = 4,

    ACTION_SHIFT = 20,
    MARK_SHIFT = 22,
    UNSEEN_SHIFT = 24,
};

static size_t layout_size(ms_grid grid) {
    return ms_packed_size(ms_grid_cells(grid));
}

static unsigned options_of(const ms_settings *settings, const ms_deal *deal) {
    return (settings->no_guess ? NO_GUESS : 0U) | (settings->seeded ? SEEDED : 0U) |
           (settings->logic != MS_LOGIC_NONE ? GRADED : 0U) | (deal ? DEALT : 0U);
}

static unsigned options_of_game(const ms_game *game, const ms_deal *deal) {
    return options_of(ms_game_settings(game), deal) | (ms_game_recording(game) ? RECORDED : 0U);
}

static unsigned format_of(unsigned options) {
    if (options & DEALT)
        return DEALT_FORMAT;
    return options & GRADED ? 2 : 1;
}

static size_t settings_size(unsigned options) {
    return (size_t)SETTINGS_SIZE + (options & GRADED ? LOGIC_SIZE : 0) +
           (options & DEALT ? DEAL_SIZE : 0) + (options & RECORDED ? RECORDING_SIZE : 0);
}

static uint8_t *put_deal(uint8_t *out, const ms_deal *deal) {
    out = mempcpy(out, deal->challenge.bytes, MS_ID_BYTES);
    out = ms_bytes_put(out, deal->entry_number, 4);
    out = ms_bytes_put(out, deal->board_number, 4);
    return ms_bytes_put(out, deal->hints_allowed, 1);
}

static uint8_t *put_recording(uint8_t *out, const ms_recording *recording) {
    out = ms_bytes_put(out, recording->format, 1);
    out = ms_bytes_put(out, recording->mines_moved, 1);
    out = ms_bytes_put(out, recording->left_clicks, 4);
    out = ms_bytes_put(out, recording->right_clicks, 4);
    return ms_bytes_put(out, recording->double_clicks, 4);
}

static uint8_t *put_settings(uint8_t *out, const ms_game *game, const ms_deal *deal) {
    const ms_settings *settings = ms_game_settings(game);
    const unsigned options = options_of_game(game, deal);
    out = ms_bytes_put(out, settings->grid.width, 2);
    out = ms_bytes_put(out, settings->grid.height, 2);
    out = ms_bytes_put(out, settings->mines, 4);
    out = ms_bytes_put(out, settings->first_click, 1);
    out = ms_bytes_put(out, options, 1);
    out = ms_bytes_put(out, settings->seed, 8);
    if (options & GRADED)
        out = ms_bytes_put(out, settings->logic, LOGIC_SIZE);
    if (deal)
        out = put_deal(out, deal);
    return options & RECORDED ? put_recording(out, ms_game_recording(game)) : out;
}

static uint8_t *put_move(uint8_t *out, const ms_game *game, uint32_t version) {
    const ms_move move = ms_game_move(game, version);
    const uint32_t bits = move.cell | move.action << ACTION_SHIFT | move.mark << MARK_SHIFT;
    out = ms_bytes_put(out, bits | ms_game_move_unseen(game, version) << UNSEEN_SHIFT, MOVE_SIZE);
    if (!ms_game_recording(game))
        return out;
    const uint64_t elapsed_ms = (uint64_t)ms_game_summary(game, version).elapsed_ms;
    return ms_bytes_put(out, elapsed_ms << 1 | ms_game_move_is_batched(game, version),
                        MOVE_TIME_SIZE);
}

static uint8_t *put_layout(uint8_t *out, const ms_game *game) {
    const uint32_t cells = ms_grid_cells(ms_game_settings(game)->grid);
    for (uint32_t first = 0; first < cells; first += 8) {
        uint8_t mines[8] = {0};
        ms_game_layout(game, first, cells - first < 8 ? cells - first : 8, mines);
        unsigned bits = 0;
        for (unsigned i = 0; i < 8; i++)
            bits |= (unsigned)mines[i] << i;
        out = ms_bytes_put(out, bits, 1);
    }
    return out;
}

/* Says what the record of the moves after `from` must hold besides those moves. With no `from`, it
 * is the first record. */
static unsigned contents_of(const ms_game *game, const ms_journal_position *from) {
    if (ms_game_has_fixed_layout(game))
        return from ? 0 : HAS_SETTINGS | HAS_LAYOUT | LAYOUT_IS_FIXED;
    const bool lays = ms_game_summary(game, from ? from->version : 0).status == MS_STATUS_READY &&
                      ms_game_summary(game, ms_game_version(game)).status != MS_STATUS_READY;
    return (from ? 0 : HAS_SETTINGS) | (lays ? HAS_LAYOUT : 0);
}

uint8_t *ms_record_encode(const ms_game *game, const ms_deal *deal, const ms_journal_position *from,
                          int64_t at, ms_journal_record *record) {
    const ms_journal_position start = from ? *from : (ms_journal_position){0, MS_FIRST_CHECK};
    const ms_settings *settings = ms_game_settings(game);
    const uint32_t end = ms_game_version(game);
    const unsigned contents = contents_of(game, from);
    const unsigned options = options_of_game(game, deal);
    const size_t move_size = MOVE_SIZE + (options & RECORDED ? MOVE_TIME_SIZE : 0);
    const size_t size = (size_t)HEAD_SIZE + (contents & HAS_SETTINGS ? settings_size(options) : 0) +
                        (contents & HAS_LAYOUT ? layout_size(settings->grid) : 0) +
                        (size_t)(end - start.version) * move_size + CHECK_SIZE;
    uint8_t *bytes = malloc(size);
    if (!bytes)
        return NULL;

    uint8_t *out = ms_bytes_put(bytes, (format_of(options) - 1) << FORMAT_SHIFT | contents, 1);
    out = ms_bytes_put(out, (uint64_t)at, 8);
    if (contents & HAS_SETTINGS)
        out = put_settings(out, game, deal);
    if (contents & HAS_LAYOUT)
        out = put_layout(out, game);
    for (uint32_t version = start.version + 1; version <= end; version++)
        out = put_move(out, game, version);
    const uint32_t check = ms_bytes_check(start.check, bytes, (size_t)(out - bytes));
    ms_bytes_put(out, check, CHECK_SIZE);
    *record = (ms_journal_record){.bytes = bytes,
                                  .size = size,
                                  .end = {end, check},
                                  .dealt_by = deal ? &deal->challenge : NULL};
    return bytes;
}

static bool take_logic(ms_reader *in, ms_settings *settings) {
    if (in->left < LOGIC_SIZE)
        return false;
    const uint64_t logic = ms_bytes_take(in, LOGIC_SIZE);
    settings->logic = (ms_logic)logic;
    return logic <= MS_LOGIC_HARD && settings->no_guess;
}

/* The caller frees `*deal`, on failure too. */
static ms_result take_deal(ms_reader *in, ms_deal **deal) {
    if (in->left < DEAL_SIZE)
        return MS_DAMAGED;
    *deal = calloc(1, sizeof **deal);
    if (!*deal)
        return MS_NO_MEMORY;
    for (size_t i = 0; i < MS_ID_BYTES; i++)
        (*deal)->challenge.bytes[i] = (uint8_t)ms_bytes_take(in, 1);
    (*deal)->entry_number = (uint32_t)ms_bytes_take(in, 4);
    (*deal)->board_number = (uint32_t)ms_bytes_take(in, 4);
    const uint64_t hints_allowed = ms_bytes_take(in, 1);
    (*deal)->hints_allowed = hints_allowed;
    return (*deal)->entry_number > 0 && (*deal)->board_number > 0 && hints_allowed <= 1
               ? MS_OK
               : MS_DAMAGED;
}

static ms_result take_recording(ms_reader *in, ms_recording *recording) {
    recording->format = (uint8_t)ms_bytes_take(in, 1);
    const uint64_t mines_moved = ms_bytes_take(in, 1);
    recording->mines_moved = mines_moved;
    recording->left_clicks = (uint32_t)ms_bytes_take(in, 4);
    recording->right_clicks = (uint32_t)ms_bytes_take(in, 4);
    recording->double_clicks = (uint32_t)ms_bytes_take(in, 4);
    const bool known =
        recording->format != MS_NOT_RECORDED && recording->format <= MS_RECORDING_RAWVF;
    return known && mines_moved <= 1 && !in->overrun ? MS_OK : MS_DAMAGED;
}

static ms_result take_settings(ms_reader *in, ms_settings *settings, ms_deal **deal,
                               ms_recording *recording) {
    if (in->left < SETTINGS_SIZE)
        return MS_DAMAGED;
    const uint32_t width = (uint32_t)ms_bytes_take(in, 2);
    const uint32_t height = (uint32_t)ms_bytes_take(in, 2);
    const uint32_t mines = (uint32_t)ms_bytes_take(in, 4);
    const uint64_t first_click = ms_bytes_take(in, 1);
    const uint64_t options = ms_bytes_take(in, 1);
    *settings = (ms_settings){
        .grid = {width, height},
        .mines = mines,
        .first_click = (ms_first_click)first_click,
        .no_guess = options & NO_GUESS,
        .seeded = options & SEEDED,
        .seed = ms_bytes_take(in, 8),
    };
    if (options & GRADED && !take_logic(in, settings))
        return MS_DAMAGED;
    if (width > MS_MAX_SIDE || height > MS_MAX_SIDE || mines >= width * height ||
        first_click > MS_FIRST_CLICK_ANY ||
        options != (options_of(settings, NULL) | (options & DEALT ? DEALT : options & RECORDED)))
        return MS_DAMAGED;
    if (options & RECORDED)
        return take_recording(in, recording);
    return options & DEALT ? take_deal(in, deal) : MS_OK;
}

/* The caller frees `*layout`, on failure too. */
static ms_result take_layout(ms_reader *in, const ms_settings *settings, uint8_t **layout) {
    const uint32_t cells = ms_grid_cells(settings->grid);
    const size_t size = layout_size(settings->grid);
    if (in->left < size)
        return MS_DAMAGED;
    *layout = malloc(cells);
    if (!*layout)
        return MS_NO_MEMORY;

    uint32_t mines = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        (*layout)[cell] = ms_packed_has_mine(in->next, cell);
        mines += (*layout)[cell];
    }
    in->next += size;
    in->left -= size;
    return mines == settings->mines ? MS_OK : MS_DAMAGED;
}

/* A record is one request, so its moves are a batch at one time, unless each has its own. */
static ms_result take_moves(ms_reader *in, ms_game *game, const uint8_t *layout, int64_t at,
                            bool timed) {
    const uint32_t cells = ms_grid_cells(ms_game_settings(game)->grid);
    while (in->left >= MOVE_SIZE) {
        const uint32_t before = ms_game_version(game);
        const uint32_t word = (uint32_t)ms_bytes_take(in, MOVE_SIZE);
        const uint32_t unseen = word >> UNSEEN_SHIFT;
        const uint32_t bits = word & ((1U << UNSEEN_SHIFT) - 1);
        const ms_move move = {
            .action = (ms_action)(bits >> ACTION_SHIFT & 3),
            .mark = (ms_mark)(bits >> MARK_SHIFT),
            .cell = bits & ((1U << ACTION_SHIFT) - 1),
        };
        if (move.mark > MS_MARK_QUESTION || move.cell >= cells || unseen > before ||
            (move.action == MS_ACTION_RESIGN && bits != MS_ACTION_RESIGN << ACTION_SHIFT))
            return MS_DAMAGED;

        if (timed) {
            const uint64_t time = ms_bytes_take(in, MOVE_TIME_SIZE);
            if (in->overrun)
                return MS_DAMAGED;
            at = (int64_t)(time >> 1);
            ms_game_set_batched(game, time & 1);
        }
        ms_game_set_seen(game, unseen > 0 ? before - unseen : MS_SEEN_UNSTATED);

        /* Only moves that changed the game were recorded, so each must change it again. */
        const ms_result result = ms_game_play(game, move, layout, at);
        if (result == MS_NO_MEMORY || result == MS_NOT_BRIEF)
            return result;
        if (ms_game_version(game) == before)
            return MS_DAMAGED;
        ms_game_set_batched(game, true);
    }
    return in->left == 0 ? MS_OK : MS_DAMAGED;
}

static ms_result play_record(ms_reader *in, unsigned contents, int64_t at, ms_game **game,
                             ms_deal **deal) {
    const bool creates = !*game;
    ms_settings settings;
    ms_recording recording = {0};
    ms_result result = MS_OK;
    if (*game)
        settings = *ms_game_settings(*game);
    else
        result = take_settings(in, &settings, deal, &recording);

    uint8_t *layout = NULL;
    if (result == MS_OK && contents & HAS_LAYOUT)
        result = take_layout(in, &settings, &layout);
    if (result == MS_OK && !*game) {
        *game = ms_game_new(&settings, contents & LAYOUT_IS_FIXED ? layout : NULL, at);
        result = *game ? MS_OK : MS_NO_MEMORY;
    }
    const bool recorded = recording.format != MS_NOT_RECORDED;
    if (result == MS_OK) {
        ms_game_set_batched(*game, creates);
        result = take_moves(in, *game, layout, at, recorded);
    }
    if (result == MS_OK && recorded) {
        ms_game_set_recording(*game, &recording);
        if (!ms_status_ended(ms_game_summary(*game, ms_game_version(*game)).status))
            result = MS_DAMAGED;
    }
    free(layout);
    return result;
}

ms_result ms_record_apply(const uint8_t *bytes, size_t size, ms_game **game, ms_deal **deal,
                          uint32_t *check, int64_t *at) {
    if (size < HEAD_SIZE + CHECK_SIZE)
        return MS_DAMAGED;
    ms_reader in = {bytes, size - CHECK_SIZE, false};
    ms_reader tail = {bytes + in.left, CHECK_SIZE, false};
    const uint32_t next_check = ms_bytes_check(*game ? *check : MS_FIRST_CHECK, in.next, in.left);
    const unsigned first_byte = (unsigned)ms_bytes_take(&in, 1);
    const unsigned format = (first_byte >> FORMAT_SHIFT) + 1;
    const unsigned contents = first_byte & ((1U << FORMAT_SHIFT) - 1);
    const uint64_t time = ms_bytes_take(&in, 8);
    if (ms_bytes_take(&tail, CHECK_SIZE) != next_check || format > MS_RECORD_FORMAT ||
        time >= MS_YEAR_10000_MS)
        return MS_DAMAGED;

    const ms_journal_position from = {*game ? ms_game_version(*game) : 0, *check};
    const bool creates = !*game;
    ms_game *played = *game;
    ms_deal *dealt = *deal;
    ms_result result = play_record(&in, contents, (int64_t)time, &played, &dealt);
    if (result == MS_OK && (contents != contents_of(played, creates ? NULL : &from) ||
                            format != format_of(options_of(ms_game_settings(played), dealt))))
        result = MS_DAMAGED;

    if (result == MS_OK) {
        *game = played;
        if (creates) /* Others may be reading it later, with no lock. */
            *deal = dealt;
        *check = next_check;
        *at = (int64_t)time;
    } else if (creates) {
        ms_game_free(played);
        free(dealt);
    } else {
        ms_game_roll_back(played, from.version);
    }
    return result;
}

bool ms_record_is_dealt(const uint8_t *bytes, size_t size) {
    if (size < HEAD_SIZE + CHECK_SIZE || (bytes[0] >> FORMAT_SHIFT) + 1 != DEALT_FORMAT)
        return false;
    ms_reader tail = {bytes + size - CHECK_SIZE, CHECK_SIZE, false};
    return ms_bytes_take(&tail, CHECK_SIZE) ==
           ms_bytes_check(MS_FIRST_CHECK, bytes, size - CHECK_SIZE);
}
