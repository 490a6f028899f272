/* Opens the socket that the server listens on. */
#include "http/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static void set_option(int socket_fd, int level, int name, int value) {
    (void)setsockopt(socket_fd, level, name, &value, sizeof value);
}

static int listen_on(const struct addrinfo *address) {
    const int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
    /* Otherwise the kernel holds megabytes for each client that stops reading. */
    set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, 128 << 10);
    if (address->ai_family == AF_INET6)
        set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;

    const int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static void write_url(int fd, char url[MS_URL_SIZE]) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[96] = "";
    char port[8] = "";
    if (getsockname(fd, (struct sockaddr *)&address, &size) == 0)
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    const bool ipv6 = address.ss_family == AF_INET6;
    (void)snprintf(url, MS_URL_SIZE, "http://%s%s%s:%s", ipv6 ? "[" : "", host, ipv6 ? "]" : "",
                   port);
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

    const int fd = listen_on(addresses);
    if (fd < 0)
        (void)snprintf(error, error_size, "cannot listen on %s port %u: %m%s", host, port,
                       errno == EADDRINUSE ? ". Choose another with --port" : "");
    else
        write_url(fd, url);
    freeaddrinfo(addresses);
    return fd;
}
