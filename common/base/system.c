#include "common/base/system.h"

#include <locale.h>
#include <net/if.h>
#include <net/route.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/uio.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#include <sys/sysctl.h>
#elif defined(__FreeBSD__)
#include <sys/sysctl.h>
#elif defined(__linux__)
#include <linux/rtnetlink.h>
#else
#error "This file knows Linux, macOS and FreeBSD. Add your system to each of its functions."
#endif

#include "common/base/descriptor.h"

void system_use_utf8(void)
{
#ifdef __APPLE__
    (void)setlocale(LC_CTYPE, "en_US.UTF-8"); /* Not every macOS has C.UTF-8. */
#else
    (void)setlocale(LC_CTYPE, "C.UTF-8");
#endif
}

void system_raise_file_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    rlim_t most = files.rlim_max;
#ifdef __APPLE__
    /* The hard limit reads as unlimited, yet asking for more than OPEN_MAX may be refused. */
    if (most > OPEN_MAX)
        most = OPEN_MAX;
#endif
    if (files.rlim_cur >= most)
        return;
    files.rlim_cur = most;
    (void)setrlimit(RLIMIT_NOFILE, &files);
}

bool system_program_path(char path[PATH_MAX])
{
#if defined(__APPLE__)
    char started_as[PATH_MAX];
    uint32_t size = sizeof started_as;
    return _NSGetExecutablePath(started_as, &size) == 0 && realpath(started_as, path) != NULL;
#elif defined(__FreeBSD__)
    const int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1};
    size_t size = PATH_MAX;
    return sysctl(name, sizeof name / sizeof name[0], path, &size, NULL, 0) == 0;
#else
    const ssize_t size = readlink("/proc/self/exe", path, PATH_MAX - 1);
    if (size <= 0)
        return false;
    path[size] = '\0';
    return true;
#endif
}

int system_core_count(void)
{
#ifdef __linux__
    /* A container or taskset may allow fewer cores than the machine has. */
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#else
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)cores : 1;
#endif
}

void system_lower_thread_priority(void)
{
#if defined(__linux__)
    /* Only on Linux does each thread have a niceness of its own. */
    enum { NICENESS = 10 };
    (void)setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
#elif defined(__APPLE__)
    (void)pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#endif
}

void system_prefer_large_pages(void *address, size_t size)
{
#ifdef __linux__
    (void)madvise(address, size, MADV_HUGEPAGE);
#else
    (void)address, (void)size; /* The other systems choose the size of pages by themselves. */
#endif
}

int system_poll_input(struct pollfd fds[], nfds_t count, int timeout_ms)
{
#ifdef __APPLE__
    /* On macOS poll() does not support devices, such as /dev/tty, but select() does. */
    fd_set readable;
    FD_ZERO(&readable);
    for (nfds_t i = 0; i < count; i++)
        if (fds[i].fd >= 0 && fds[i].fd < FD_SETSIZE)
            FD_SET(fds[i].fd, &readable);
    struct timeval timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000};
    const int ready = select(FD_SETSIZE, &readable, NULL, NULL, timeout_ms < 0 ? NULL : &timeout);
    for (nfds_t i = 0; i < count; i++) {
        const bool watched = fds[i].fd >= 0 && fds[i].fd < FD_SETSIZE;
        fds[i].revents = ready > 0 && watched && FD_ISSET(fds[i].fd, &readable) ? POLLIN : 0;
    }
    return ready;
#else
    return poll(fds, count, timeout_ms);
#endif
}

void system_set_keepalive(int fd, struct keepalive keepalive)
{
    /* Probes go out only while nothing else is on its way, so unanswered data needs a limit too. */
#if defined(__APPLE__)
    const int idle = TCP_KEEPALIVE, data_limit = TCP_RXT_CONNDROPTIME, units_a_second = 1;
#elif defined(__FreeBSD__)
    const int idle = TCP_KEEPIDLE, data_limit = TCP_MAXUNACKTIME, units_a_second = 1;
#else
    const int idle = TCP_KEEPIDLE, data_limit = TCP_USER_TIMEOUT, units_a_second = 1000;
#endif
    const int probing_s = keepalive.give_up_s - keepalive.idle_s;
    const int probes = (probing_s + keepalive.interval_s - 1) / keepalive.interval_s;
    descriptor_set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    descriptor_set_option(fd, IPPROTO_TCP, idle, keepalive.idle_s);
    descriptor_set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, keepalive.interval_s);
    descriptor_set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, probes);
    descriptor_set_option(fd, IPPROTO_TCP, data_limit, keepalive.give_up_s * units_a_second);
}

bool system_share_udp_port(int fd)
{
#ifdef __linux__
    /* Linux's SO_REUSEPORT would share the port only among the processes of one user. */
    return descriptor_set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
#else
    return descriptor_set_option(fd, SOL_SOCKET, SO_REUSEPORT, 1);
#endif
}

void system_send_from(int fd, struct in_addr source, struct sockaddr_in to, const void *bytes,
                      size_t size)
{
#ifdef __FreeBSD__
    const int type = IP_SENDSRCADDR;
    const struct in_addr value = source;
#else
    const int type = IP_PKTINFO;
    const struct in_pktinfo value = {.ipi_spec_dst = source};
#endif
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof value)];
    } control = {.space = {0}};
    control.header.cmsg_len = CMSG_LEN(sizeof value);
    control.header.cmsg_level = IPPROTO_IP;
    control.header.cmsg_type = type;
    memcpy(control.space + CMSG_LEN(0), &value, sizeof value);
    struct iovec data = {(void *)bytes, size};
    struct msghdr message = {
        .msg_name = &to, .msg_namelen = sizeof to, .msg_iov = &data, .msg_iovlen = 1};
    if (source.s_addr != htonl(INADDR_ANY)) {
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
    }
    (void)sendmsg(fd, &message, 0);
}

struct sockaddr_storage system_netmask(const struct sockaddr *netmask, sa_family_t family)
{
    struct sockaddr_storage whole = {0};
    size_t size = family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
#ifndef __linux__
    /* The BSDs may leave out a mask's trailing zeros, and its family. */
    if (size > netmask->sa_len)
        size = netmask->sa_len;
#endif
    memcpy(&whole, netmask, size);
    whole.ss_family = family;
    return whole;
}

bool system_has_router(const char *interface)
{
    bool found = false;
#ifdef __linux__
    FILE *routes = fopen("/proc/net/route", "re");
    if (routes == NULL)
        return false;
    char name[IF_NAMESIZE], to[16], flags[16];
    while (!found && fscanf(routes, "%15s %15s %*s %15s%*[^\n]", name, to, flags) == 3)
        found = strcmp(name, interface) == 0 &&
                (strcmp(to, "00000000") == 0 || (strtoul(flags, NULL, 16) & RTF_GATEWAY) != 0);
    (void)fclose(routes);
#else
    int name[] = {CTL_NET, PF_ROUTE, 0, AF_INET, NET_RT_FLAGS, RTF_GATEWAY};
    const unsigned length = sizeof name / sizeof name[0], index = if_nametoindex(interface);
    size_t size = 0;
    char *routes = sysctl(name, length, NULL, &size, NULL, 0) == 0 ? malloc(size) : NULL;
    if (routes == NULL || sysctl(name, length, routes, &size, NULL, 0) != 0)
        size = 0;
    for (size_t at = 0; !found && at < size;) {
        const struct rt_msghdr *route = (const void *)(routes + at);
        found = route->rtm_index == index;
        at += route->rtm_msglen;
    }
    free(routes);
#endif
    return found;
}

int system_watch_network(void)
{
#ifdef __linux__
    const struct sockaddr_nl changes = {.nl_family = AF_NETLINK,
                                        .nl_groups = RTMGRP_LINK | RTMGRP_IPV4_IFADDR |
                                                     RTMGRP_IPV6_IFADDR | RTMGRP_IPV4_ROUTE};
    const int fd = descriptor_socket(AF_NETLINK, SOCK_RAW);
    if (fd < 0 || bind(fd, (const struct sockaddr *)&changes, sizeof changes) == 0)
        return fd;
    close(fd);
    return -1;
#else
    return descriptor_socket(PF_ROUTE, SOCK_RAW);
#endif
}
