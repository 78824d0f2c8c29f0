#include "sandbox/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct envelope {
    struct msghdr header;
    struct iovec body;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(MAX_MESSAGE_FDS * sizeof(int))];
};

static void address(struct envelope *envelope, void *bytes, size_t size, size_t count)
{
    *envelope = (struct envelope){
        .header = {.msg_iov = &envelope->body,
                   .msg_iovlen = 1,
                   .msg_control = envelope->control,
                   .msg_controllen = count > 0 ? CMSG_SPACE(count * sizeof(int)) : 0},
        .body = {bytes, size},
    };
}

bool message_send(int socket, const void *bytes, size_t size, const int fds[], size_t count)
{
    struct envelope envelope;
    address(&envelope, (void *)bytes, size, count);
    struct cmsghdr *rights = CMSG_FIRSTHDR(&envelope.header);
    if (rights && count > 0) {
        rights->cmsg_len = CMSG_LEN(count * sizeof *fds);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(rights), fds, count * sizeof *fds);
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &envelope.header, MSG_NOSIGNAL)) == (ssize_t)size;
}

bool message_receive(int socket, void *bytes, size_t size, int fds[], size_t count)
{
    struct envelope envelope;
    address(&envelope, bytes, size, count);
    const ssize_t got = TEMP_FAILURE_RETRY(recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC));
    if (got != (ssize_t)size) {
        errno = got < 0 ? errno : EPIPE;
        return false;
    }
    if (count == 0)
        return true;
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&envelope.header);
    if (!rights || rights->cmsg_len != CMSG_LEN(count * sizeof *fds)) {
        errno = EMFILE;
        return false;
    }
    memcpy(fds, CMSG_DATA(rights), count * sizeof *fds);
    return true;
}
