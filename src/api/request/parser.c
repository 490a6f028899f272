/* Runs a parser with Jansson on scratch memory, and abandons it with longjmp when that runs out.
 *
 * An allocator would normally report that by returning NULL. But Jansson's lexer does not check
 * every allocation: when its buffer cannot grow it drops the byte and goes on, and can then read
 * outside that buffer. So the allocator here never returns NULL to it. It jumps back to the setjmp
 * in run instead, past all of Jansson's stack frames.
 *
 * Jumping out of a library is safe only if the library is left holding nothing, and most are not.
 * Here it is safe for three reasons, which are worth checking before the trick is used elsewhere:
 *
 *   - All the memory that the parser has taken is scratch memory, which its owner frees at once.
 *   - json_loadb and form.c take no lock, open no file, and change nothing that outlasts the parse.
 *   - After the jump, run reads no local variable that was changed since the setjmp. */
#include "api/request/parser.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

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

/* Calls `read` with Jansson on scratch memory. False where that gave out. */
static bool run(ms_scratch *scratch, json_t *(*read)(const void *source), const void *source,
                json_t **value) {
    parse current;
    current.scratch = scratch;
    parsing = &current;
    if (setjmp(current.abandon) != 0) {
        parsing = NULL;
        return false;
    }
    *value = read(source);
    parsing = NULL;
    return true;
}

typedef struct {
    const char *bytes;
    size_t size;
    json_error_t *error;
} json_source;

static json_t *read_json(const void *source) {
    const json_source *json = source;
    return json_loadb(json->bytes, json->size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY,
                      json->error);
}

bool ms_parser_parse(ms_scratch *scratch, const char *bytes, size_t size, json_t **value,
                     json_error_t *error) {
    return run(scratch, read_json, &(json_source){bytes, size, error}, value);
}

typedef struct {
    char *text;
    char *fault;
} form_source;

static json_t *read_form(const void *source) {
    const form_source *form = source;
    return ms_form_parse(form->text, form->fault);
}

bool ms_parser_parse_form(ms_scratch *scratch, const char *bytes, size_t size, json_t **value,
                          char fault[MS_FORM_FAULT_SIZE]) {
    char *text = ms_scratch_take(scratch, size + 1);
    if (!text)
        return false;
    memcpy(text, bytes, size);
    text[size] = '\0';
    return run(scratch, read_form, &(form_source){text, fault}, value);
}
