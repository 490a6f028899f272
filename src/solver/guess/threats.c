/* Finds the threats: tries each shape of 50/50 at each cell, and counts how likely it is. */
#include "solver/guess/threats.h"

#include <string.h>

/* A threat is counted exactly only where a rough guess at its chance is above this. */
#define LEAST_THREAT 0.004

enum {
    MAX_SHAPE_CELLS = 8,
};

/* A 50/50 has two layouts, its twins. A shape lists its cells by their offset from the top left of
 * the 50/50, and says whether each is a mine in one of the twins. */
static const struct {
    unsigned inner; /* The first cells are those of the 50/50 itself. */
    struct {
        int x, y;
        bool mine;
    } cells[MAX_SHAPE_CELLS];
} shapes[] = {
    // clang-format off
    {2, {{0, 0, true}, {1, 0, false},
         {-1, -1, true}, {-1, 0, true}, {-1, 1, true}, {2, -1, true}, {2, 0, true}, {2, 1, true}}},
    {2, {{0, 0, true}, {0, 1, false},
         {-1, -1, true}, {0, -1, true}, {1, -1, true}, {-1, 2, true}, {0, 2, true}, {1, 2, true}}},
    {4, {{0, 0, true}, {1, 0, false}, {0, 1, false}, {1, 1, true},
         {-1, -1, true}, {2, -1, true}, {-1, 2, true}, {2, 2, true}}},
    // clang-format on
};

static uint32_t spot_in_shape(const ms_field *field, uint32_t corner, size_t shape, unsigned i) {
    return corner +
           (uint32_t)(shapes[shape].cells[i].y * (int)field->stride + shapes[shape].cells[i].x);
}

/* Guesses at the shape's chance by taking its cells to be independent. The inner cells come first
 * and must be unknown, so the cells around them are never outside the field. */
static bool worth_counting(const ms_dilemma *dilemma, uint32_t corner, size_t shape) {
    double chance = 1;
    for (unsigned i = 0; i < MAX_SHAPE_CELLS && chance >= LEAST_THREAT; i++) {
        const uint32_t spot = spot_in_shape(dilemma->field, corner, shape, i);
        const uint8_t kind = dilemma->field->kinds[spot];
        if (kind == MS_SPOT_UNKNOWN)
            chance *= shapes[shape].cells[i].mine ? ms_dilemma_risk(dilemma, spot) : 1;
        else if (kind == MS_SPOT_NUMBER || i < shapes[shape].inner)
            return false;
    }
    return chance >= LEAST_THREAT;
}

/* The chance of one twin, which is half that of the 50/50, and so the chance to lose to it. */
static double chance_to_lose(ms_dilemma *dilemma, uint32_t corner, size_t shape) {
    if (!ms_dilemma_start_trial(dilemma))
        return 0;
    for (unsigned i = 0; i < MAX_SHAPE_CELLS; i++) {
        const uint32_t spot = spot_in_shape(dilemma->field, corner, shape, i);
        const ms_spot_kind kind = shapes[shape].cells[i].mine ? MS_SPOT_MINE : MS_SPOT_SAFE;
        if (dilemma->field->kinds[spot] == MS_SPOT_UNKNOWN &&
            !ms_field_suppose(&dilemma->trial, spot, kind))
            return 0;
    }
    return ms_dilemma_weigh_trial(dilemma);
}

const float *ms_threats_find(ms_dilemma *dilemma) {
    const ms_field *field = dilemma->field;
    float *threats = ms_arena_take(&dilemma->work->arena, field->spots, sizeof *threats);
    if (!threats)
        return NULL;
    memset(threats, 0, field->spots * sizeof *threats);

    for (uint32_t corner = 0; corner < field->spots && !ms_dilemma_out_of_budget(dilemma);
         corner++) {
        if (field->kinds[corner] != MS_SPOT_UNKNOWN)
            continue;
        for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
            if (!worth_counting(dilemma, corner, shape))
                continue;
            const float loss = (float)chance_to_lose(dilemma, corner, shape);
            for (unsigned i = 0; i < MAX_SHAPE_CELLS; i++)
                threats[spot_in_shape(field, corner, shape, i)] += loss;
        }
    }
    return threats;
}
