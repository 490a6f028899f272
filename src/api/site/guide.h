/* The guide that GET / gives to a terminal, in place of the page. */
#ifndef API_GUIDE_H
#define API_GUIDE_H

#include "api/call.h"

/* Answers with the guide and returns true, if that is what the client asks for. */
bool ms_guide_answer_if_wanted(ms_call *call);

#endif
