/* Copies a page of standings out of a challenge, and writes it piece by piece. */
#include "api/challenges/standings.h"

#include <stdlib.h>

#include "api/challenges/challenge_head.h"
#include "api/challenges/table.h"
#include "api/limits/reply_memory.h"
#include "api/reply/location.h"
#include "api/reply/problem.h"
#include "minesweeper/system.h"

enum {
    ROWS_WITH_PROGRESS = 100, /* Each may take a trip to the journal. */
    LINK_SIZE = 512,
};

enum {
    ID,
    ENTRY_NUMBER,
    NAME,
    RANK,
    FINISHED,
    WON,
    SOLVER_WINS,
    OPENED,
    ELAPSED_MS,
    SAFE_REMAINING,
    WATCH_ID,
    CSV_ID, /* In a spreadsheet the long columns come last. */
    LINK,
    COLUMNS,
};

static const ms_column columns[COLUMNS] = {
    [ID] = {"id", NULL, 0},
    [ENTRY_NUMBER] = {"entry_number", "entry", 5},
    [NAME] = {"name", NULL, 0},
    [RANK] = {"rank", "rank", 5},
    [FINISHED] = {"finished", "ended", 5},
    [WON] = {"won", "won", 5},
    [SOLVER_WINS] = {"solver_wins", "solver", 6},
    [OPENED] = {"opened", "opened", 9},
    [ELAPSED_MS] = {"elapsed_ms", "ms", 11},
    [SAFE_REMAINING] = {"safe_remaining", "left", 4},
    [WATCH_ID] = {"watch_id", NULL, 0},
    [CSV_ID] = {"id", NULL, 0},
    [LINK] = {"link", NULL, 0},
};

typedef struct {
    char root[LINK_SIZE];
    uint32_t safe_remaining[ROWS_WITH_PROGRESS]; /* 0 where no game is in play. */
    ms_standing rows[];
} snapshot;

typedef struct {
    ms_held_challenge held;
    ms_table_query query;
    ms_reply_memory memory;
    snapshot *copy;
    uint32_t count;
    uint32_t written;
} standings_page;

static ms_table table_for(ms_table_format format, ms_viewer viewer) {
    uint32_t left_out = 1 << CSV_ID | 1 << LINK;
    if (format == MS_TABLE_CSV)
        left_out = 1 << ID | 1 << SAFE_REMAINING | (viewer.owner ? 0 : left_out);
    return (ms_table){format, columns, COLUMNS, left_out};
}

/* `root` is what the entry's link starts with. */
static void put_entry(ms_buffer *out, const ms_table *table, const ms_held_challenge *held,
                      const ms_standing *entry, uint32_t safe_remaining, const char *root) {
    ms_value row[COLUMNS] = {
        [ENTRY_NUMBER] = ms_number_value(entry->entry_number),
        [NAME] = ms_label_value(entry->name),
        [RANK] = ms_number_value(entry->rank),
        [FINISHED] = ms_number_value(entry->finished),
        [WON] = ms_number_value(entry->won),
        [OPENED] = ms_number_value(entry->opened),
        [ELAPSED_MS] = ms_number_value((uint64_t)entry->elapsed_ms),
    };
    if (entry->shows_solver_wins)
        row[SOLVER_WINS] = ms_number_value(entry->solver_wins);
    if (safe_remaining > 0)
        row[SAFE_REMAINING] = ms_number_value(safe_remaining);
    char watch_id[MS_ID_TEXT_SIZE];
    if (entry->shows_latest_game) {
        ms_held_challenge_watch_id(held, &entry->latest_game, watch_id);
        row[WATCH_ID] = ms_word_value(watch_id);
    }

    const ms_viewer entrant = {.entry_number = entry->entry_number, .stamp = entry->stamp};
    char id[MS_ID_TEXT_SIZE];
    char link[LINK_SIZE + sizeof id];
    if (entry->shows_id) {
        ms_held_challenge_id(held, entrant, id);
        row[ID] = row[CSV_ID] = ms_word_value(id);
        ms_buffer text = ms_buffer_over(link, sizeof link);
        ms_put_format(&text, "%s/#challenge/%s", root, id);
        row[LINK] = ms_word_value(link);
    }

    ms_table_put_row(table, out, row);
    if (table->format == MS_TABLE_TEXT && row[LINK].text)
        ms_put_format(out, "       %s\n", link);
}

static ms_flow write_rows(void *state, ms_buffer *out) {
    standings_page *self = state;
    const ms_table table = table_for(self->query.format, self->held.viewer);
    const snapshot *copy = self->copy;
    for (; self->written < self->count; self->written++) {
        if (ms_buffer_fitting(out, MS_LONGEST_ROW) == 0)
            return MS_FLOW_MORE;
        const uint32_t i = self->written;
        if (i > 0)
            ms_table_put_between(&table, out);
        put_entry(out, &table, &self->held, &copy->rows[i],
                  i < ROWS_WITH_PROGRESS ? copy->safe_remaining[i] : 0, copy->root);
    }
    ms_table_put_end(&table, out);
    return MS_FLOW_END;
}

static void close_page(void *state) {
    standings_page *self = state;
    free(self->copy);
    ms_reply_memory_release(&self->memory);
    ms_held_challenge_release(&self->held);
}

bool ms_standings_prepare(ms_call *call, const ms_table_query *query) {
    standings_page *self = MS_RESPONSE_STATE(call->response, standings_page);
    *self = (standings_page){.query = *query};
    if (self->query.limit > MS_MAX_ENTRANTS)
        self->query.limit = MS_MAX_ENTRANTS;
    ms_response_produce(call->response, (ms_producer){write_rows, close_page, self});

    const size_t size = sizeof(snapshot) + self->query.limit * sizeof(ms_standing);
    if (!ms_reply_memory_reserve(call, size, &self->memory))
        return false;
    self->copy = malloc(size);
    if (!self->copy)
        return ms_problem_no_memory(call->response);
    memset(self->copy, 0, sizeof(snapshot));
    ms_buffer root = ms_buffer_over(self->copy->root, LINK_SIZE - 1);
    ms_location_put_root(&root, call);
    return true;
}

static uint32_t find_safe_remaining(ms_store *store, const ms_standing *entry) {
    uint32_t left = 0;
    return entry->has_game_in_play && ms_play_progress(store, &entry->game_in_play, &left) ? left
                                                                                           : 0;
}

/* An entry as its own id shows it. */
static void put_own_entry(ms_buffer *out, const ms_held_challenge *held, ms_standing entry) {
    const ms_table table = table_for(MS_TABLE_JSON, held->viewer);
    entry.shows_id = true;
    put_entry(out, &table, held, &entry, find_safe_remaining(held->store, &entry), "");
}

/* `you` is NULL unless the caller is an entrant. */
static void put_head(ms_buffer *out, const standings_page *self, ms_challenge_summary summary,
                     const ms_standing *you) {
    if (self->query.format == MS_TABLE_JSON) {
        ms_put_challenge_members(out, &self->held, summary);
        if (you) {
            ms_put(out, ",\"you\":");
            put_own_entry(out, &self->held, *you);
        }
        ms_put(out, ",\"standings\":");
    } else if (self->query.format == MS_TABLE_TEXT) {
        ms_put_challenge_text(out, &self->held, summary);
        if (you)
            ms_put_format(out, "You are entry %u, with rank %u.\n", you->entry_number, you->rank);
        ms_table_put_extent(out, self->query, summary.entry_count);
    }
}

void ms_answer_standings(ms_call *call, unsigned status, ms_held_challenge *held) {
    ms_response *response = call->response;
    standings_page *self = response->producer.state;
    self->held = ms_held_challenge_take(held);
    const ms_viewer viewer = self->held.viewer;
    const int64_t now = ms_system_wall_ms();
    snapshot *copy = self->copy;

    ms_standing you;
    const ms_challenge *challenge = ms_stored_challenge_lock(self->held.stored);
    const ms_challenge_summary summary = ms_challenge_summarise(challenge, now);
    self->count = ms_challenge_standings(challenge, viewer, now, self->query.offset,
                                         self->query.limit, copy->rows);
    const bool has_you = ms_challenge_standing(challenge, viewer, now, viewer.entry_number, &you);
    ms_stored_challenge_unlock(self->held.stored);

    const ms_table table = table_for(self->query.format, viewer);
    for (uint32_t i = 0; table.format != MS_TABLE_CSV && i < self->count && i < ROWS_WITH_PROGRESS;
         i++)
        copy->safe_remaining[i] = find_safe_remaining(self->held.store, &copy->rows[i]);
    call->cost += ms_price(MS_WORK_ROWS, self->count);

    ms_table_start_response(&table, response, status, "standings");
    put_head(&response->body, self, summary, has_you ? &you : NULL);
    ms_table_put_start(&table, &response->body);
}

void ms_answer_entry(ms_call *call, unsigned status, const ms_held_challenge *held,
                     ms_viewer entrant) {
    ms_standing entry;
    const ms_challenge *challenge = ms_stored_challenge_lock(held->stored);
    const bool stands = ms_challenge_standing(challenge, entrant, ms_system_wall_ms(),
                                              entrant.entry_number, &entry);
    ms_stored_challenge_unlock(held->stored);

    if (!ms_challenge_require_ok(call, stands ? MS_OK : MS_NO_ENTRANT))
        return;
    char id[MS_ID_TEXT_SIZE];
    ms_held_challenge_id(held, entrant, id);
    ms_response_start(call->response, status, "application/json");
    ms_location_add(call, "challenges", id);
    put_own_entry(&call->response->body, held, entry);
    ms_put(&call->response->body, "\n");
}
