/* Reads the command line and the environment into ms_options. One table, `flags`, drives the
 * parsing, the names of the variables and the text of --help. */
#include "options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct flag flag;

/* Stores a flag's value in `options`. Returns false if the value is not valid for that flag. */
typedef bool setter(ms_options *options, const flag *self, const char *value);

struct flag {
    const char *name;
    const char *placeholder; /* Stands for the value in --help. NULL for a switch. */
    const char *help;
    setter *set;
    const char *expected; /* Says in an error what is valid. NULL for a number. */
    size_t offset;        /* Where a number or a switch is stored in ms_options. */
    uint32_t min;
    uint32_t max;
};

static bool set_number(ms_options *options, const flag *self, const char *value) {
    char *end;
    const long long number = strtoll(value, &end, 10);
    const bool has_digits = end != value;
    while (isspace((unsigned char)*end))
        end++;
    *(uint32_t *)((char *)options + self->offset) = (uint32_t)number;
    return has_digits && *end == '\0' && number >= self->min && number <= self->max;
}

static bool set_rate_limit(ms_options *options, const flag *self, const char *value) {
    options->api.exempt_loopback = false;
    return set_number(options, self, value);
}

static bool set_switch(ms_options *options, const flag *self, const char *value) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(value, words[i]) == 0) {
            *(bool *)((char *)options + self->offset) = i % 2 == 1;
            return true;
        }
    }
    return false;
}

static bool set_host(ms_options *options, const flag *self, const char *value) {
    (void)self;
    size_t length = strlen(value);
    if (value[0] == '[' && value[length - 1] == ']') {
        value++;
        length -= 2;
    }
    if (length == 0 || length >= sizeof options->host || strpbrk(value, "@/"))
        return false;
    memcpy(options->host, value, length);
    options->host[length] = '\0';
    return true;
}

/* The journal checks its own address. */
static bool set_store(ms_options *options, const flag *self, const char *value) {
    (void)self;
    options->journal = strcasecmp(value, "memory") == 0 ? NULL : value;
    return true;
}

static bool set_redis_ca(ms_options *options, const flag *self, const char *value) {
    (void)self;
    options->redis_ca = value;
    return *value != '\0';
}

static bool add_proxy(ms_api_config *api, const char *text) {
    return api->trusted_proxy_count < MS_API_MAX_LISTED &&
           ms_address_parse_network(text, &api->trusted_proxies[api->trusted_proxy_count++]);
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(&text[strlen(text) - strlen(end)], end) == 0;
}

/* Whether what follows a scheme is a host, with a port, with * for any port, or with neither. */
static bool is_authority(const char *text) {
    const char *wildcard = strchr(text, '*');
    if (!*text || strchr(text, '/'))
        return false;
    /* The colons of an IPv6 address are inside brackets. */
    const char *bracket = strchr(text, ']');
    const char *port = strchr(bracket ? bracket : text, ':');
    return !wildcard || (port && port > text && wildcard == port + 1 && wildcard[1] == '\0');
}

/* Stores the origin as a browser spells it: in lower case, with no final slash and no default
 * port. No host has a semicolon, which would end a directive of the page's security policy. */
static bool add_origin(ms_origins *origins, const char *text) {
    if (origins->count == MS_API_MAX_LISTED || strchr(text, ';'))
        return false;
    char *origin = origins->items[origins->count++];
    for (size_t i = 0; i <= strlen(text); i++) {
        if (text[i] && !isgraph((unsigned char)text[i]))
            return false;
        origin[i] = (char)tolower((unsigned char)text[i]);
    }
    if (ends_with(origin, "/"))
        *strrchr(origin, '/') = '\0';
    if ((strncmp(origin, "http:", 5) == 0 && ends_with(origin, ":80")) ||
        (strncmp(origin, "https:", 6) == 0 && ends_with(origin, ":443")))
        *strrchr(origin, ':') = '\0';

    const char *host = strstr(origin, "://");
    return strcmp(origin, "*") == 0 || (host && host > origin && is_authority(host + 3));
}

static bool add_cors_origin(ms_api_config *api, const char *text) {
    return add_origin(&api->cors_origins, text);
}

static bool add_embed_origin(ms_api_config *api, const char *text) {
    return add_origin(&api->embed_origins, text);
}

/* A flag can be repeated but a variable cannot, so one value may list several items, separated by
 * commas or spaces. */
static bool add_each(ms_api_config *api, const char *list,
                     bool (*add)(ms_api_config *, const char *)) {
    static const char separators[] = ", \t\r\n";
    list += strspn(list, separators);
    do {
        char item[sizeof *api->cors_origins.items] = "";
        const size_t length = strcspn(list, separators);
        if (length >= sizeof item || !add(api, memcpy(item, list, length)))
            return false;
        list += length + strspn(&list[length], separators);
    } while (*list);
    return true;
}

static bool add_proxies(ms_options *options, const flag *self, const char *value) {
    (void)self;
    return add_each(&options->api, value, add_proxy);
}

static bool add_cors_origins(ms_options *options, const flag *self, const char *value) {
    (void)self;
    return add_each(&options->api, value, add_cors_origin);
}

static bool add_embed_origins(ms_options *options, const flag *self, const char *value) {
    (void)self;
    return add_each(&options->api, value, add_embed_origin);
}

static const char expected_origins[] =
    "* or an origin such as https://example.org or http://localhost:*, and at most 32 of them";

/* A 32-bit process has about 3 GiB of addresses, and needs some of them beside its games. */
enum {
    MOST_MEMORY_MIB = sizeof(size_t) > 4 ? 1 << 24 : 2048
};
_Static_assert(MOST_MEMORY_MIB <= SIZE_MAX >> 20, "--max-memory must fit in a size_t as bytes");

#define NUMBER(member, least, most)                                                                \
    .offset = offsetof(ms_options, member), .min = (least), .max = (most)
#define SWITCH(member) set_switch, "true or false", .offset = offsetof(ms_options, member)

static const flag flags[] = {
    {"host", "ADDRESS", "IPv4 or IPv6 address to listen on (127.0.0.1)", set_host,
     .expected = "an IPv4 or IPv6 address"},
    {"port", "NUMBER", "port to listen on; 0 takes a free one (8080)", set_number,
     NUMBER(port, 0, 65535)},
    {"threads", "COUNT", "threads that serve connections (one a core)", set_number,
     NUMBER(threads, 1, 256)},
    {"store", "WHERE", "memory, sqlite:PATH or redis[s]://[USER:PASSWORD@]HOST:PORT[/DB] (memory)",
     .set = set_store},
    {"redis-ca", "FILE", "certificate authorities to trust for rediss:// (the system's)",
     set_redis_ca, .expected = "the path of a file"},
    {"ttl", "SECONDS", "how long a game is kept after its last move (86400)", set_number,
     NUMBER(ttl_s, 1, UINT32_MAX)},
    {"max-memory", "MIB", "memory for games and their history (1024)", set_number,
     NUMBER(max_memory_mib, 1, MOST_MEMORY_MIB)},
    {"max-disk", "MIB", "disk for the files of an SQLite store; 0 is no limit (0)", set_number,
     NUMBER(max_disk_mib, 0, 1 << 24)},
    {"rate-limit", "UNITS", "units a minute for each client; 0 is off (3000, loopback exempt)",
     set_rate_limit, NUMBER(api.rate_limit, 0, 1000000000)},
    {"trusted-proxy", "ADDRESS", "a proxy, or range, whose X-Forwarded-For is believed; repeatable",
     add_proxies,
     .expected = "an IP address or a range such as 10.0.0.0/8, and at most 32 of them"},
    {"cors-origin", "ORIGIN", "a site whose pages may play; * for any site or port; repeatable",
     add_cors_origins, .expected = expected_origins},
    {"embed-origin", "ORIGIN", "a site that may put the page in a frame; written as --cors-origin",
     add_embed_origins, .expected = expected_origins},
    {"timeout", "SECONDS", "deadline for a client that is slow to send or to read (20)", set_number,
     NUMBER(timeout_s, 1, 3600)},
    {"access-log", NULL, "log each request to standard error", SWITCH(api.access_log)},
    {"help", NULL, "print this and exit", SWITCH(help)},
    {"version", NULL, "print the version and exit", SWITCH(version)},
};

enum {
    FLAG_COUNT = sizeof flags / sizeof *flags,
    /* The last two flags, --help and --version, have no variables, since MINESWEEPER_VERSION is too
     * likely to be set for another purpose. */
    FLAGS_WITH_VARIABLES = FLAG_COUNT - 2,
};

typedef struct {
    ms_options *options;
    bool given[FLAG_COUNT];
    char *error;
    size_t error_size;
} parser;

/* Returns how much of a wrong argument an error may quote. The argument may be a misplaced URL with
 * a password in it, so one with an @ is cut at its first colon. */
static int shown_length(const char *text) {
    const size_t length = strchr(text, '@') ? strcspn(text, ":") : strlen(text);
    return length < 80 ? (int)length : 80;
}

static bool apply(parser *self, const flag *option, const char *source, const char *value) {
    if (option->set(self->options, option, value))
        return true;
    if (option->expected)
        (void)snprintf(self->error, self->error_size, "%s is \"%.*s\", but must be %s", source,
                       shown_length(value), value, option->expected);
    else
        (void)snprintf(self->error, self->error_size,
                       "%s is \"%.*s\", but must be a whole number from %u to %u", source,
                       shown_length(value), value, option->min, option->max);
    return false;
}

static const flag *find_flag(const char *argument) {
    if (strcmp(argument, "-h") == 0)
        argument = "--help";
    const size_t length = strcspn(argument, "=");
    for (const flag *option = flags; option < flags + FLAG_COUNT; option++) {
        if (length == 2 + strlen(option->name) && strncmp(argument, "--", 2) == 0 &&
            strncmp(argument + 2, option->name, length - 2) == 0)
            return option;
    }
    return NULL;
}

static bool read_arguments(parser *self, int argc, char *const *argv) {
    for (int i = 1; i < argc; i++) {
        const flag *option = find_flag(argv[i]);
        if (!option) {
            (void)snprintf(self->error, self->error_size,
                           "unknown flag \"%.*s\"; --help lists them", shown_length(argv[i]),
                           argv[i]);
            return false;
        }

        char source[32];
        (void)snprintf(source, sizeof source, "--%s", option->name);
        const char *equals = strchr(argv[i], '=');
        const char *value = equals ? equals + 1 : "true";
        if (!equals && option->placeholder) {
            if (++i == argc || strncmp(argv[i], "--", 2) == 0) {
                (void)snprintf(self->error, self->error_size, "%s needs a value: %s %s", source,
                               source, option->placeholder);
                return false;
            }
            value = argv[i];
        }
        self->given[option - flags] = true;
        if (!apply(self, option, source, value))
            return false;
    }
    return true;
}

/* A template of settings often leaves some variables empty. And where a Service is named
 * minesweeper, Kubernetes gives each container MINESWEEPER_PORT=tcp://ADDRESS:PORT, which says
 * where clients find that Service. The other variables that it adds have names that no flag has. */
static bool counts_as_unset(const flag *option, const char *value) {
    return !*value || (strcmp(option->name, "port") == 0 && strncmp(value, "tcp://", 6) == 0);
}

static bool read_variable(parser *self, const flag *option, char *const *environment) {
    char name[48];
    const size_t length = (size_t)snprintf(name, sizeof name, "MINESWEEPER_%s", option->name);
    for (char *c = name; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));

    for (char *const *entry = environment; *entry; entry++) {
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=' &&
            !counts_as_unset(option, &(*entry)[length + 1]))
            return apply(self, option, name, &(*entry)[length + 1]);
    }
    return true;
}

bool ms_options_parse(ms_options *options, int argc, char *const *argv, char *const *environment,
                      char *error, size_t error_size) {
    *options = (ms_options){
        .host = "127.0.0.1",
        .port = 8080,
        .ttl_s = 86400,
        .max_memory_mib = 1024,
        .timeout_s = 20,
        .api = {.rate_limit = 3000, .exempt_loopback = true},
    };
    parser self = {.options = options, .error = error, .error_size = error_size};
    bool parsed = read_arguments(&self, argc, argv);
    for (size_t i = 0; i < FLAGS_WITH_VARIABLES && parsed && !options->help && !options->version;
         i++)
        parsed = self.given[i] || read_variable(&self, &flags[i], environment);

    for (char *c = error; !parsed && *c; c++)
        *c = (char)(iscntrl((unsigned char)*c) ? '?' : *c);
    return parsed;
}

void ms_options_print_help(FILE *out) {
    (void)fputs("Usage: minesweeperd [FLAG]...\nMinesweeper as an HTTP service.\n\n", out);
    for (const flag *option = flags; option < flags + FLAG_COUNT; option++)
        (void)fprintf(out, "  --%s%s%s\n      %s\n", option->name, option->placeholder ? " " : "",
                      option->placeholder ? option->placeholder : "", option->help);
    (void)fputs(
        "\nEach setting has a variable too, such as MINESWEEPER_MAX_MEMORY; the flag wins.\n", out);
}
