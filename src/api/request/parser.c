/* Runs Jansson's parser on scratch memory, and abandons it with longjmp when that runs out.
 *
 * An allocator would normally report that by returning NULL. But Jansson's lexer does not check
 * every allocation: when its buffer cannot grow it drops the byte and goes on, and can then read
 * outside that buffer. So the allocator here never returns NULL to it. It jumps back to the setjmp
 * in ms_parser_parse instead, past all of Jansson's stack frames.
 *
 * Jumping out of a library is safe only if the library is left holding nothing, and most are not.
 * Here it is safe for three reasons, which are worth checking before the trick is used elsewhere:
 *
 *   - All the memory that the parser has taken is scratch memory, which its owner frees at once.
 *   - json_loadb takes no lock, opens no file, and changes nothing outside its own values.
 *   - After the jump, ms_parser_parse reads no local variable that was changed since the setjmp. */
#include "api/request/parser.h"

#include <setjmp.h>
#include <stdlib.h>

typedef struct {
    ms_scratch *scratch;
    jmp_buf abandon;
} parse;

/* Jansson's allocator takes no context, so this says whether the thread is in a parse. Outside one,
 * as when a reply is built, Jansson uses the ordinary heap. */
static _Thread_local parse *parsing;

static void *allocate(size_t size) {
    if (!parsing)
        return malloc(size);
    void *block = ms_scratch_take(parsing->scratch, size);
    if (!block)
        longjmp(parsing->abandon, 1);
    return block;
}

static void release(void *block) {
    if (!parsing)
        free(block);
}

void ms_parser_set_up(void) {
    json_object_seed(0);
    json_set_alloc_funcs(allocate, release);
}

bool ms_parser_parse(ms_scratch *scratch, const char *bytes, size_t size, json_t **value,
                     json_error_t *error) {
    parse current;
    current.scratch = scratch;
    parsing = &current;
    if (setjmp(current.abandon) != 0) {
        parsing = NULL;
        return false;
    }
    *value = json_loadb(bytes, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, error);
    parsing = NULL;
    return true;
}
