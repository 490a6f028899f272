/* Reads the settings of a new game, and refuses those that contradict each other. */
#include "api/games/new_game.h"

#include <stdio.h>

#include "api/names.h"
#include "api/reply/problem.h"
#include "api/request/body.h"
#include "api/request/rows.h"
#include "minesweeper/no_guess.h"

enum {
    DEFAULT_SIDE = 10,
    MAX_DETAIL = 160
};

typedef struct {
    ms_grid grid;
    uint32_t mines;
} board_size;

static const char *const difficulty_names[] = {"beginner", "intermediate", "expert", NULL};
static const board_size difficulties[] = {{{9, 9}, 10}, {{16, 16}, 40}, {{30, 16}, 99}};

static const ms_alphabet layout_alphabet = {
    .symbols = "Xx*. ",
    .values = "\1\1\1\0\0",
    .help = "X, x or * for a mine and . or a space for a safe cell",
};

static bool read_layout(const ms_members *body, uint8_t **layout, board_size *size) {
    char *cells = NULL;
    if (!ms_rows_read(body, "layout", &layout_alphabet, &size->grid, &cells))
        return false;
    *layout = (uint8_t *)cells;
    size->mines = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(size->grid); cell++)
        size->mines += (*layout)[cell];
    char path[MS_PATH_SIZE];
    if (size->mines == ms_grid_cells(size->grid))
        return ms_problem(body->call->response, MS_PROBLEM_INVALID_REQUEST,
                          "%s has only mines, but needs at least one safe cell.",
                          ms_members_path(body, "layout", path));
    return true;
}

static bool check_agrees(const ms_members *body, const char *name, uint32_t fixed,
                         const char *source) {
    int64_t value = fixed;
    if (!ms_members_integer(body, name, 0, MS_MAX_JSON_INTEGER, &value))
        return false;
    return value == fixed ||
           ms_members_refuse(body, name, "%u to agree with %s, or be left out", fixed, source);
}

/* A layout or a difficulty fixes the size, and whatever else speaks of it has to agree. Where a
 * layout has set `size`, `source` is its name, and otherwise it is NULL. */
static bool read_fixed_size(const ms_members *body, const char *source, board_size *size) {
    if (ms_members_get(body, "difficulty")) {
        int level = MS_REQUIRED;
        if (!ms_members_choice(body, "difficulty", difficulty_names, &level))
            return false;
        if (source && memcmp(size, &difficulties[level], sizeof *size) != 0)
            return ms_members_refuse(body, "difficulty",
                                     "left out, since %s is %u by %u with %u mines", source,
                                     size->grid.width, size->grid.height, size->mines);
        *size = difficulties[level];
    }
    source = source ? source : "difficulty";
    return check_agrees(body, "width", size->grid.width, source) &&
           check_agrees(body, "height", size->grid.height, source) &&
           check_agrees(body, "mines", size->mines, source);
}

static bool read_custom_size(const ms_members *body, board_size *size) {
    int64_t width = DEFAULT_SIDE;
    int64_t height = DEFAULT_SIDE;
    if (!ms_members_integer(body, "width", 1, MS_MAX_SIDE, &width) ||
        !ms_members_integer(body, "height", 1, MS_MAX_SIDE, &height))
        return false;
    const int64_t cells = width * height;
    int64_t mines = cells == 1 ? 0 : (cells + 9) / 10;
    if (!ms_members_integer(body, "mines", 0, cells - 1, &mines))
        return false;
    *size = (board_size){{(uint32_t)width, (uint32_t)height}, (uint32_t)mines};
    return true;
}

static bool check_fixed_layout(const ms_members *body, const ms_settings *settings) {
    if (settings->seeded)
        return ms_members_refuse(body, "seed", "left out, since layout fixes the mines");
    if (settings->logic != MS_LOGIC_NONE)
        return ms_members_refuse(body, "logic", "left out, since layout fixes the mines");
    if (settings->no_guess)
        return ms_members_refuse(body, "no_guess", "false, since layout fixes the mines");
    if (settings->first_click != MS_FIRST_CLICK_ANY)
        return ms_members_refuse(body, "first_click", "any, since layout fixes the mines");
    return true;
}

static bool check_no_guess(const ms_members *body, const ms_settings *settings) {
    if (settings->first_click != MS_FIRST_CLICK_OPENING)
        return ms_members_refuse(body, "first_click", "opening where no_guess is true");
    const uint32_t most = ms_no_guess_max_mines(settings->grid);
    if (settings->mines <= most)
        return true;
    char detail[MAX_DETAIL];
    (void)snprintf(detail, sizeof detail,
                   "mines is %u, but must be at most %u for no_guess on a board of %u by %u.",
                   settings->mines, most, settings->grid.width, settings->grid.height);
    return ms_problem_with(body->call->response, MS_PROBLEM_INVALID_REQUEST, detail,
                           json_pack("{si}", "max_mines", (int)most));
}

static bool check_logic(const ms_members *body, const ms_settings *settings) {
    if (!settings->no_guess)
        return ms_members_refuse(body, "no_guess", "true or left out where logic is given");
    if (settings->first_click != MS_FIRST_CLICK_OPENING)
        return ms_members_refuse(body, "first_click", "opening where logic is given");

    const char *name = ms_logic_names[settings->logic - MS_LOGIC_EASY];
    const ms_grid grid = settings->grid;
    const ms_logic_range range = ms_no_guess_range(settings->logic, grid);
    if (!ms_logic_range_has_grid(range, grid))
        return ms_problem(body->call->response, MS_PROBLEM_INVALID_REQUEST,
                          "The board is %u by %u, but width and height must be from %u to %u for "
                          "logic %s.",
                          grid.width, grid.height, range.min_side, range.max_side, name);
    if (settings->mines >= range.min_mines && settings->mines <= range.max_mines)
        return true;
    char detail[MAX_DETAIL];
    (void)snprintf(detail, sizeof detail,
                   "mines is %u, but must be from %u to %u for logic %s on a board of %u by %u.",
                   settings->mines, range.min_mines, range.max_mines, name, grid.width,
                   grid.height);
    return ms_problem_with(
        body->call->response, MS_PROBLEM_INVALID_REQUEST, detail,
        json_pack("{si si}", "min_mines", (int)range.min_mines, "max_mines", (int)range.max_mines));
}

static bool read_logic(const ms_members *body, ms_logic *logic) {
    int index = 0;
    if (!ms_members_choice(body, "logic", ms_logic_names, &index))
        return false;
    *logic = ms_members_get(body, "logic") ? (ms_logic)(MS_LOGIC_EASY + index) : MS_LOGIC_NONE;
    return true;
}

static bool read_start(const ms_members *body, ms_new_game *wanted) {
    static const char *const names[] = {"x", "y", NULL};
    json_t *value = ms_members_get(body, "start");
    char path[MS_PATH_SIZE];
    ms_members start = {
        .call = body->call, .parent = ms_members_path(body, "start", path), .index = -1};
    wanted->has_start = value != NULL;
    return !value || (ms_members_open(&start, value, names) &&
                      ms_members_cell(&start, wanted->settings.grid, &wanted->start));
}

static bool has_any(const ms_members *body, const char *const *names) {
    while (*names && !ms_members_get(body, *names))
        names++;
    return *names != NULL;
}

static bool read_size(const ms_members *body, const ms_settings *given, uint8_t **layout,
                      board_size *size) {
    if (given) {
        *size = (board_size){given->grid, given->mines};
        return read_fixed_size(body, "layouts[0]", size);
    }
    if (ms_members_get(body, "layout"))
        return read_layout(body, layout, size) && read_fixed_size(body, "layout", size);
    return ms_members_get(body, "difficulty") ? read_fixed_size(body, NULL, size)
                                              : read_custom_size(body, size);
}

bool ms_new_game_from(const ms_members *body, const ms_settings *given, ms_new_game *wanted) {
    *wanted = (ms_new_game){0};
    board_size size = {0};
    if (!read_size(body, given, &wanted->layout, &size))
        return false;

    int first_click = wanted->layout ? MS_FIRST_CLICK_ANY : MS_FIRST_CLICK_OPENING;
    int64_t seed = 0;
    ms_logic logic = MS_LOGIC_NONE;
    bool no_guess = ms_members_get(body, "logic") != NULL;
    if (!read_logic(body, &logic) ||
        !ms_members_choice(body, "first_click", ms_first_click_names, &first_click) ||
        !ms_members_integer(body, "seed", 0, MS_MAX_JSON_INTEGER, &seed) ||
        !ms_members_boolean(body, "no_guess", &no_guess))
        return false;
    wanted->settings = (ms_settings){
        .grid = size.grid,
        .mines = size.mines,
        .first_click = (ms_first_click)first_click,
        .logic = logic,
        .no_guess = no_guess,
        .seeded = ms_members_get(body, "seed") != NULL,
        .seed = (uint64_t)seed,
    };

    if (wanted->layout && !check_fixed_layout(body, &wanted->settings))
        return false;
    if (logic != MS_LOGIC_NONE && !check_logic(body, &wanted->settings))
        return false;
    if (no_guess && !check_no_guess(body, &wanted->settings))
        return false;
    return read_start(body, wanted);
}

bool ms_new_game_read(ms_call *call, const ms_settings *kept, ms_new_game *wanted) {
    static const char *const names[] = {
        "difficulty", "width",    "height", "mines", "layout", "first_click",
        "seed",       "no_guess", "logic",  "start", NULL,
    };
    *wanted = (ms_new_game){0};
    ms_members body;
    if (!ms_body_read(call, names, &body))
        return false;
    if (kept && !has_any(&body, names)) {
        wanted->settings = *kept;
        return true;
    }
    return ms_new_game_from(&body, NULL, wanted);
}
