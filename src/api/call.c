#include "api/call.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "api/problem.h"
#include "minesweeper/system.h"

/* The longest cascade on such a board takes under a millisecond. */
enum {
    MAX_CELLS_IN_PLACE = 65536
};

static const char *find_field(ms_fields fields, const char *name) {
    for (size_t i = 0; i < fields.count; i++) {
        if (strcasecmp(fields.items[i].name, name) == 0)
            return fields.items[i].value;
    }
    return NULL;
}

const char *ms_call_header(const ms_call *call, const char *name) {
    return find_field(call->request->headers, name);
}

const char *ms_call_query(const ms_call *call, const char *name) {
    return find_field(call->request->query, name);
}

bool ms_call_read_number(ms_call *call, const char *name, const char *text, uint32_t min,
                         uint32_t max, uint32_t *value) {
    if (!text)
        return true;
    char *end;
    const unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != '\0' || number < min || number > max)
        return ms_problem(call, MS_PROBLEM_INVALID_REQUEST,
                          "%s is \"%.40s\", but must be a whole number from %u to %u.", name, text,
                          min, max);
    *value = (uint32_t)number;
    return true;
}

bool ms_call_require_lane(ms_call *call, ms_lane lane) {
    call->response->lane = lane;
    return call->request->lane >= lane;
}

bool ms_call_require_store(ms_call *call) {
    return !ms_store_has_journal(call->api->store) || ms_call_require_lane(call, MS_LANE_JOURNAL);
}

bool ms_call_require_board(ms_call *call, ms_grid grid) {
    return ms_grid_cells(grid) <= MAX_CELLS_IN_PLACE || ms_call_require_lane(call, MS_LANE_BULK);
}

bool ms_call_read_id(ms_call *call, ms_id *id) {
    if (!ms_id_parse(call->parameter, call->parameter_length, id))
        return ms_problem(call, MS_PROBLEM_GAME_NOT_FOUND,
                          "\"%.*s\" is not a game's id. Use the id that POST /games gave.",
                          call->parameter_length < 64 ? (int)call->parameter_length : 64,
                          call->parameter);
    return ms_call_require_store(call);
}

bool ms_call_open_game(ms_call *call, ms_purpose purpose) {
    ms_id id;
    return ms_call_read_id(call, &id) &&
           ms_problem_unless_ok(call, ms_store_open(call->api->store, &id, purpose,
                                                    ms_system_wall_ms(), &call->response->entry));
}

ms_summary ms_call_game_summary(ms_call *call) {
    const ms_view view = ms_entry_lock(call->response->entry);
    const ms_summary summary = ms_game_summary_now(view.game, view.version, ms_system_wall_ms());
    ms_entry_unlock(call->response->entry);
    return summary;
}

void ms_call_charge_board(ms_call *call, ms_grid grid) {
    const uint64_t units = (ms_grid_cells(grid) + MS_CELLS_PER_COST - 1) / MS_CELLS_PER_COST;
    call->cost += units * MS_COST_UNIT;
}
