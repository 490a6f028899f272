/* A step of the build: writes the spec as JSON, so that openapi.yaml is its only source.
 *
 *     yaml_to_json FROM.yaml TO.json
 *
 * libyaml parses, and leaves the types of scalars to us. One without quotes is a number, true,
 * false or null if JSON spells it so, and all others are strings. */
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <yaml.h>

static json_t *convert(yaml_document_t *document, const yaml_node_t *node);

static json_t *convert_scalar(const yaml_node_t *node) {
    const char *text = (const char *)node->data.scalar.value;
    const size_t length = node->data.scalar.length;
    json_t *typed = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE
                        ? json_loadb(text, length, JSON_DECODE_ANY, NULL)
                        : NULL;
    return typed ? typed : json_stringn(text, length);
}

static json_t *convert_sequence(yaml_document_t *document, const yaml_node_t *node) {
    json_t *array = json_array();
    for (const yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++) {
        if (json_array_append_new(array,
                                  convert(document, yaml_document_get_node(document, *item)))) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

static json_t *convert_mapping(yaml_document_t *document, const yaml_node_t *node) {
    json_t *object = json_object();
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        const yaml_node_t *value = yaml_document_get_node(document, pair->value);
        const char *name =
            key->type == YAML_SCALAR_NODE ? (const char *)key->data.scalar.value : NULL;
        const bool usable = name && !json_object_get(object, name);
        if (!usable)
            (void)fprintf(stderr, "line %zu: a key is repeated, or is not text\n",
                          key->start_mark.line + 1);
        if (!usable || json_object_set_new(object, name, convert(document, value))) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

/* NULL where the node has no form in JSON, or memory runs out. */
static json_t *convert(yaml_document_t *document, const yaml_node_t *node) {
    if (node->type == YAML_MAPPING_NODE)
        return convert_mapping(document, node);
    return node->type == YAML_SEQUENCE_NODE ? convert_sequence(document, node)
                                            : convert_scalar(node);
}

static json_t *read_yaml(FILE *file) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return NULL;
    yaml_parser_set_input_file(&parser, file);
    yaml_document_t document;
    json_t *json = NULL;
    if (yaml_parser_load(&parser, &document)) {
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        json = root ? convert(&document, root) : NULL;
        yaml_document_delete(&document);
    } else if (parser.problem) {
        (void)fprintf(stderr, "line %zu: %s\n", parser.problem_mark.line + 1, parser.problem);
    }
    yaml_parser_delete(&parser);
    return json;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        (void)fputs("Usage: yaml_to_json FROM.yaml TO.json, where FROM.yaml can be read\n", stderr);
        return EXIT_FAILURE;
    }
    json_t *json = read_yaml(file);
    (void)fclose(file);
    /* With all 17 digits, 0.1 would be written as 0.10000000000000001. */
    const bool written =
        json && json_dump_file(json, argv[2], JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0;
    json_decref(json);
    if (!written)
        (void)fprintf(stderr, "%s could not be made from %s\n", argv[2], argv[1]);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
