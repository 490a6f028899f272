/* Marks the solver's findings on a board, and words the notes under it. */
#include "api/analysis/analysis_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/analysis/explanation_json.h"
#include "api/limits/reply_memory.h"
#include "api/reply/board_text.h"
#include "api/reply/problem.h"
#include "api/reply/prose.h"
#include "api/request/format.h"

enum {
    MAX_NAMED_FLAGS = 20,
    MAX_NAMED_RISKS = 200,
    LONGEST_ITEM = sizeof ", (999, 999) about 12.5%",
    LONGEST_STEP = 200 + MS_STEP_TEXT_SIZE, /* Without its cells. */
    LONGEST_SENTENCES = 1024,               /* All that is not a step, a list or a command. */
};

/* view.c reads these symbols, and knows the end of the board by this line's first word. */
static const char key[] = "Key: @ next, s safe, M mine, W wrong flag. A cell is (x, y).\n";

static const char *const reasons[] = {
    [MS_REASON_SAFE] = "It is proven safe.",
    [MS_REASON_FIRST_CLICK] = "It is the best start for these settings.",
    [MS_REASON_ENDGAME] = "It wins most often in a search of every way to go on.",
    [MS_REASON_FIFTY_FIFTY] = "No number can ever settle it, so waiting gains nothing.",
    [MS_REASON_LOOK_AHEAD] = "It best combines a low risk with the chance that its number helps.",
    [MS_REASON_LOWEST_RISK] = "No cell has a lower risk.",
};

typedef struct {
    ms_reply_memory memory;
    ms_text_view view;
    ms_list rows;
    ms_buffer notes; /* What is still to be sent of them. */
    char bytes[];    /* A symbol for each cell, and then the notes. */
} analysis_text;

static uint32_t step_count(const ms_findings *found) {
    return found->explanation ? found->explanation->step_count : 0;
}

/* An explained safe cell is as safe as `best`, and easier to see. */
static uint32_t next_cell(const ms_findings *found) {
    if (step_count(found) > 0 && !found->explanation->mine)
        return found->explanation->cell;
    return found->analysis->has_best ? found->analysis->best.cell : MS_NO_CELL;
}

/* The player's own marks stay, so that the view reads back as the position that it shows. */
static char symbol_of(const ms_findings *found, uint32_t cell, uint32_t next) {
    const char symbol = found->position->symbols[cell];
    const ms_verdict verdict = found->analysis->verdicts[cell];
    if (symbol == MS_SYMBOL_FLAG && verdict == MS_VERDICT_SAFE)
        return 'W';
    if (symbol != MS_SYMBOL_HIDDEN)
        return symbol;
    if (cell == next)
        return '@';
    return (char)(verdict == MS_VERDICT_SAFE ? 's' : verdict == MS_VERDICT_MINE ? 'M' : symbol);
}

static void put_wrong_flags(ms_buffer *out, ms_grid grid, const char *marked) {
    char *start = out->next;
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < ms_grid_cells(grid); cell++) {
        if (marked[cell] == 'W' && count++ < MAX_NAMED_FLAGS)
            ms_put_format(out, "%s%s", count == 1 ? "Wrong flags, on safe cells: " : ", ",
                          ms_phrase_cell(grid, cell).text);
    }
    if (count == 0)
        return;
    if (count > MAX_NAMED_FLAGS)
        ms_put_format(out, " and %u more", count - MAX_NAMED_FLAGS);
    ms_put(out, ".");
    ms_end_paragraph(out, start);
}

static bool touches_a_number(const ms_position *position, uint32_t cell) {
    uint32_t neighbours[MS_MAX_NEIGHBOURS];
    for (unsigned i = ms_grid_neighbours(position->grid, cell, neighbours); i-- > 0;) {
        if (isdigit((unsigned char)position->symbols[neighbours[i]]))
            return true;
    }
    return false;
}

/* The cells that touch no number all have one risk, so it is given once. */
static void put_risks(ms_buffer *out, const ms_findings *found) {
    const ms_position *position = found->position;
    const ms_analysis *analysis = found->analysis;
    char *start = out->next;
    uint32_t count = 0;
    uint32_t far_cell = MS_NO_CELL;
    for (uint32_t cell = 0; cell < ms_grid_cells(position->grid); cell++) {
        if (isdigit((unsigned char)position->symbols[cell]) ||
            analysis->verdicts[cell] != MS_VERDICT_NONE)
            continue;
        if (!touches_a_number(position, cell))
            far_cell = cell;
        else if (count++ < MAX_NAMED_RISKS)
            ms_put_format(out, "%s%s %s", count == 1 ? "Risks: " : ", ",
                          ms_phrase_cell(position->grid, cell).text,
                          ms_phrase_chance(analysis->probabilities[cell], true).text);
    }
    if (count > MAX_NAMED_RISKS)
        ms_put_format(out, " and %u more, which the JSON has", count - MAX_NAMED_RISKS);
    if (count > 0) {
        ms_put(out, ".");
        ms_end_paragraph(out, start);
    }
    if (far_cell != MS_NO_CELL)
        ms_put_format(out, "A cell that touches no number has a risk of %s.\n",
                      ms_phrase_chance(analysis->probabilities[far_cell], true).text);
}

/* As " Mines: (1, 0), (2, 0).", or nothing for no cells. */
static void put_cells(ms_buffer *out, ms_grid grid, ms_cells cells, const char *one,
                      const char *several) {
    if (cells.count == 0)
        return;
    ms_put_format(out, " %s:", cells.count == 1 ? one : several);
    for (uint32_t i = 0; i < cells.count; i++)
        ms_put_format(out, " %s%s", ms_phrase_cell(grid, cells.cells[i]).text,
                      i + 1 < cells.count ? "," : ".");
}

/* The sentence of a step, and its cells on a line of their own. */
static void put_step(ms_buffer *out, ms_grid grid, const char *label, const ms_step *step) {
    char *start = out->next;
    ms_put_format(out, "%s%s", label, step->text);
    if (step->pattern != MS_PATTERN_NONE)
        ms_put_format(out, " This is the %s pattern.", ms_pattern_names[step->pattern]);
    ms_end_paragraph(out, start);
    start = out->next;
    ms_put(out, " ");
    put_cells(out, grid, step->numbers, "Number", "Numbers");
    put_cells(out, grid, step->mine_cells, "Mine", "Mines");
    put_cells(out, grid, step->safe_cells, "Safe", "Safe");
    ms_end_paragraph(out, start);
}

static void put_steps(ms_buffer *out, const ms_findings *found) {
    const ms_grid grid = found->position->grid;
    const ms_explanation *explanation = found->explanation;
    for (uint32_t i = 0; i < step_count(found); i++) {
        const ms_step *step = &explanation->steps[i];
        char label[sizeof "Step 4294967295. "];
        (void)snprintf(label, sizeof label, "Step %u. ", i + 1);
        ms_put(out, "\n");
        put_step(out, grid, label, step);
        if (!step->contradiction)
            continue;
        ms_put_format(out, "\nTo see why, suppose that %s is %s.\n",
                      ms_phrase_cell(grid, explanation->cell).text,
                      explanation->mine ? "safe" : "a mine");
        for (uint32_t j = 0; j < step->consequence_count; j++)
            put_step(out, grid, "If so: ", &step->consequences[j]);
        put_step(out, grid, "", step->contradiction);
    }
}

static void put_chosen(ms_buffer *out, const ms_findings *found) {
    const uint32_t cell = found->chosen;
    const ms_verdict verdict = found->analysis->verdicts[cell];
    ms_put_format(out, "\n%s ", ms_phrase_cell(found->position->grid, cell).text);
    if (isdigit((unsigned char)found->position->symbols[cell]))
        ms_put(out, "is already revealed.\n");
    else if (verdict == MS_VERDICT_NONE)
        ms_put_format(
            out, "is not proven either way. Its risk is %s.\n",
            ms_phrase_chance(found->analysis->probabilities[cell], found->analysis->exact).text);
    else
        ms_put_format(out, "is %s.%s\n", verdict == MS_VERDICT_MINE ? "a mine" : "safe",
                      step_count(found) == 0 ? " The proof is too long to give." : "");
}

static void put_advice(ms_buffer *out, const ms_findings *found, uint32_t next) {
    const ms_choice *best = &found->analysis->best;
    char *start = out->next;
    const bool guess = best->mine_probability > 0;
    ms_put_format(out, "%s %s", guess ? "Guess" : "Reveal",
                  ms_phrase_cell(found->position->grid, next).text);
    if (guess)
        ms_put_format(out, ", at a risk of %s",
                      ms_phrase_chance(best->mine_probability, found->analysis->exact).text);
    ms_put_format(out, ". %s", reasons[best->reason]);
    if (guess && best->win_probability > 0)
        ms_put_format(out, " Perfect play then wins %s of games.",
                      ms_phrase_chance(best->win_probability, true).text);
    if (found->explanation && found->explanation->limit != MS_LIMIT_NONE &&
        found->chosen == MS_NO_CELL)
        ms_put(out, " The proof is too long to give.");
    if (found->position->symbols[next] != MS_SYMBOL_HIDDEN)
        ms_put(out, " Clear its mark first.");
    ms_end_paragraph(out, start);
}

static void put_commands(ms_buffer *out, const ms_call *call, const ms_position *position,
                         uint32_t next) {
    const ms_point at = ms_grid_point(position->grid, next);
    if (position->symbols[next] != MS_SYMBOL_HIDDEN) {
        ms_put_game_command(out, call, "/flag", "");
        ms_put_format(out, " -d x=%u -d y=%u -d mark=none\n", at.x, at.y);
    }
    ms_put_game_command(out, call, "/reveal", "");
    ms_put_format(out, " -d x=%u -d y=%u\n", at.x, at.y);
}

/* What to do comes last, since that is what stays on the screen. */
static void put_notes(ms_buffer *out, const ms_call *call, const ms_findings *found,
                      const char *marked) {
    ms_put_format(out, "\n%s", key);
    if (!found->analysis->exact)
        ms_put(out, "This is too hard to count. The marks are proven, but risks are estimates.\n");
    put_wrong_flags(out, found->position->grid, marked);
    if (found->with_probabilities)
        put_risks(out, found);
    put_steps(out, found);
    if (found->chosen != MS_NO_CELL)
        put_chosen(out, found);
    ms_put(out, "\n");

    const uint32_t next = next_cell(found);
    if (next == MS_NO_CELL) {
        ms_put(out, "No hidden cell can be safe, so nothing is left to reveal.\n");
        return;
    }
    put_advice(out, found, next);
    if (found->may_play)
        put_commands(out, call, found->position, next);
}

static size_t longest_step(const ms_step *step) {
    size_t size = LONGEST_STEP + LONGEST_ITEM * ((size_t)step->numbers.count +
                                                 step->mine_cells.count + step->safe_cells.count);
    for (uint32_t i = 0; i < step->consequence_count; i++)
        size += longest_step(&step->consequences[i]);
    return size + (step->contradiction ? longest_step(step->contradiction) : 0);
}

static size_t longest_notes(const ms_findings *found) {
    const size_t items = MAX_NAMED_FLAGS + (found->with_probabilities ? MAX_NAMED_RISKS : 0);
    size_t size = LONGEST_SENTENCES + 2 * MS_LONGEST_COMMAND + items * LONGEST_ITEM;
    for (uint32_t i = 0; i < step_count(found); i++)
        size += longest_step(&found->explanation->steps[i]);
    return size;
}

static ms_flow write_text(void *state, ms_buffer *out) {
    analysis_text *self = state;
    const ms_grid grid = self->view.grid;
    ms_put_board_rows(out, self->view, &self->rows,
                      ms_board_rows_fitting(out, self->view, &self->rows),
                      &self->bytes[(size_t)self->rows.written * grid.width]);
    if (self->rows.written < grid.height)
        return MS_FLOW_MORE;

    const size_t left = (size_t)(self->notes.end - self->notes.next);
    const size_t fitting = ms_buffer_fitting(out, 1);
    const size_t size = left < fitting ? left : fitting;
    ms_put_bytes(out, self->notes.next, size);
    self->notes.next += size;
    out->overflowed |= self->notes.overflowed;
    return size < left ? MS_FLOW_MORE : MS_FLOW_END;
}

static void close_text(void *state) {
    analysis_text *self = state;
    ms_reply_memory_release(&self->memory);
    free(self);
}

bool ms_answer_analysis_text(ms_call *call, const ms_findings *findings) {
    const ms_position *position = findings->position;
    const uint32_t cells = ms_grid_cells(position->grid);
    const size_t notes_size = longest_notes(findings);
    ms_reply_memory memory = {0};
    if (!ms_reply_memory_reserve(call, cells + notes_size, &memory))
        return false;
    analysis_text *self = malloc(sizeof *self + cells + notes_size);
    if (!self) {
        ms_reply_memory_release(&memory);
        return ms_problem_no_memory(call->response);
    }
    *self = (analysis_text){memory, .view = ms_format_text_view(call, position->grid)};

    ms_text_title title = {findings->game_id, findings->game_status, position->mines};
    const uint32_t next = next_cell(findings);
    for (uint32_t cell = 0; cell < cells; cell++) {
        self->bytes[cell] = symbol_of(findings, cell, next);
        title.mines_left -= position->symbols[cell] == MS_SYMBOL_FLAG;
    }
    ms_buffer notes = ms_buffer_over(&self->bytes[cells], notes_size);
    put_notes(&notes, call, findings, self->bytes);
    self->notes = (ms_buffer){&self->bytes[cells], notes.next, notes.overflowed};

    call->cost += ms_price(MS_WORK_SENT_CELLS, cells);
    ms_response_start(call->response, 200, MS_TEXT_TYPE);
    ms_put_board_head(&call->response->body, self->view, title);
    ms_response_produce(call->response, (ms_producer){write_text, close_text, self});
    return true;
}
