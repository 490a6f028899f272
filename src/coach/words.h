/* The sentence of a step, for a reader who knows the cells that the scene calls known. */
#ifndef COACH_WORDS_H
#define COACH_WORDS_H

#include "coach/pair.h"

/* Writes `step->text` for one number or two, which prove cells or cannot hold. */
void ms_words_for_pair(const ms_scene *scene, ms_number_pair pair, const ms_pair_reading *reading,
                       ms_step *step);

/* Writes `step->text` from the rest of a step that takes many numbers or the total. */
void ms_words_for_counting(const ms_scene *scene, ms_step *step);

#endif
