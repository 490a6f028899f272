/* The sentence of a step. */
#ifndef COACH_WORDS_H
#define COACH_WORDS_H

#include "coach/scene.h"

/* Writes `step->text` from the rest of the step, for a reader who knows `known_mines` mines: those
 * that the scene calls known. Of two numbers, the first is the `high` of their pattern. */
void ms_words_describe(const ms_scene *scene, uint32_t known_mines, ms_step *step);

#endif
