/* Opens the socket that the server listens on. */
#include "http/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "minesweeper/system.h"

/* The server can work without any of its options, so a failure is only logged. */
static void set_option(int fd, int level, int option, const char *name, int value) {
    if (setsockopt(fd, level, option, &value, sizeof value) != 0)
        ms_system_log("cannot set %s on the listening socket: %m", name);
}

static bool write_url(int fd, char url[MS_URL_SIZE]) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[96];
    char port[8];
    if (getsockname(fd, (struct sockaddr *)&address, &size) != 0 ||
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    const bool ipv6 = address.ss_family == AF_INET6;
    (void)snprintf(url, MS_URL_SIZE, "http://%s%s%s:%s", ipv6 ? "[" : "", host, ipv6 ? "]" : "",
                   port);
    return true;
}

static int listen_on(const struct addrinfo *address, char url[MS_URL_SIZE]) {
    const int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, "SO_REUSEADDR", 1);
    /* Otherwise the kernel holds megabytes for each client that stops reading. */
    set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, "TCP_NOTSENT_LOWAT", 128 << 10);
    if (address->ai_family == AF_INET6)
        set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, "IPV6_V6ONLY", 0);
    if (bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0 &&
        write_url(fd, url))
        return fd;

    const int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

int ms_listener_open(const char *host, uint16_t port, char url[MS_URL_SIZE], char *error,
                     size_t error_size) {
    char service[8];
    (void)snprintf(service, sizeof service, "%u", port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    const int failure = getaddrinfo(host, service, &hints, &addresses);
    if (failure != 0) {
        (void)snprintf(error, error_size, "the host \"%s\" is not an IPv4 or IPv6 address: %s",
                       host, gai_strerror(failure));
        return -1;
    }

    const int fd = listen_on(addresses, url);
    if (fd < 0)
        (void)snprintf(error, error_size, "cannot listen on %s port %u: %m%s", host, port,
                       errno == EADDRINUSE ? ". Choose another with --port" : "");
    freeaddrinfo(addresses);
    return fd;
}
